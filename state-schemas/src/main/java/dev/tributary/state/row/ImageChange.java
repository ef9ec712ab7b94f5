package dev.tributary.state.row;

import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.value.Cells;
import org.jspecify.annotations.Nullable;

/** A change to a stored source row, as a view gets it. A new row has nothing before, and a deleted one nothing after. */
public record ImageChange(@Nullable Image before, @Nullable Image after) {
    /** A row's raw values. */
    public record Image(SourceSchema schema, Cells cells) {}
}
