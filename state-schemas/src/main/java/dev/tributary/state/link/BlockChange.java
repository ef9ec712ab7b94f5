package dev.tributary.state.link;

import dev.tributary.state.row.RowId;
import dev.tributary.state.row.Stamp;
import dev.tributary.state.value.Cells;
import org.jspecify.annotations.Nullable;

/**
 * A row enters a block, changes within it, or leaves it.
 *
 * @param exact whether the key is the row's values under {@code match-on}, so that the rows need no comparing
 * @param values null if it leaves
 */
public record BlockChange(
        String table,
        int generation,
        boolean exact,
        String key,
        RowId id,
        @Nullable Cells values,
        Stamp stamp) {
    /** The key of the block's state. */
    public String block() {
        return key + '\0' + generation + (exact ? '=' : '~') + table;
    }
}
