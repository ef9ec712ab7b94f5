package dev.tributary.state.link;

import dev.tributary.state.row.RowId;
import dev.tributary.state.value.Cells;
import java.util.List;

/**
 * The rows that share a blocking key.
 *
 * @param entries all of them, or none if there are too many to compare
 */
public record Block(int size, List<Entry> entries) {
    public static final Block EMPTY = new Block(0, List.of());

    /** A row and the values by which it is compared. */
    public record Entry(RowId id, Cells values) {}
}
