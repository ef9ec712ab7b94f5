package dev.tributary.state.link;

import java.util.List;

/**
 * What the link stage broadcasts about a table. It is sent just ahead of a barrier, and rows follow it only after that.
 *
 * @param models the present one first, and then the one before, under which rows may still be in blocks. None once the
 *     table is no longer linked.
 */
public record LinkSetup(LinkPlan plan, List<FittedModel> models) {
    public FittedModel current() {
        return models.get(0);
    }
}
