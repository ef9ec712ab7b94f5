package dev.tributary.state.model;

import dev.tributary.state.mapping.TargetTable;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A request to train on one table's sample. It is sent but never stored: a restore makes it anew.
 *
 * @param slots the table's columns that are features
 * @param values doubles, one column after another, with NaN for a gap
 */
public record Training(TargetTable table, long request, List<Integer> slots, int rows, ByteBuffer values) {
    /** In the place of a request, for a training that starts before the sources have caught up. It answers none. */
    public static final long DRAFT = -1;

    public Training {
        slots = List.copyOf(slots);
    }

    public boolean drafts() {
        return request == DRAFT;
    }
}
