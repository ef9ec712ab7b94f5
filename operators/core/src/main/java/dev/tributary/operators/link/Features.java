package dev.tributary.operators.link;

import dev.tributary.state.row.RowId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a row that are compared, normalized. They hold only for the model that made them. */
public record Features(RowId id, List<@Nullable String> values) {}
