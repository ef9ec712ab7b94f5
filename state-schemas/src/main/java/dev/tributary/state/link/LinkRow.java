package dev.tributary.state.link;

import dev.tributary.state.row.RowId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source row as the linker reads it.
 *
 * @param values by slot, as PostgreSQL's text. A slot beyond the end is NULL.
 */
public record LinkRow(RowId id, List<@Nullable String> values) {
    public @Nullable String value(int slot) {
        return slot < values.size() ? values.get(slot) : null;
    }
}
