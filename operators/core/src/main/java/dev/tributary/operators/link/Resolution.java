package dev.tributary.operators.link;

import dev.tributary.state.row.RowId;
import java.util.List;

/**
 * What some rows resolve to.
 *
 * @param entities each row is in exactly one. Both the entities and their members are ordered by source and key.
 * @param links the links that hold the entities together, and one possible link for two entities that may be one
 */
public record Resolution(List<List<RowId>> entities, List<Link> links) {}
