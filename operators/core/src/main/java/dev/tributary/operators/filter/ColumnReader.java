package dev.tributary.operators.filter;

import dev.tributary.operators.conform.Conformer;
import dev.tributary.operators.conform.Outcome;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some columns of one schema's rows, in canonical notation. One thread may use it at a time. */
final class ColumnReader {
    private final List<Integer> places;
    private final Conformer conformer;
    private final Conformer ofSamples;

    ColumnReader(SourceSchema schema, List<SourceColumn> columns) {
        places = columns.stream().map(schema.columns()::indexOf).toList();
        conformer = Conformer.canonical(SourceSchema.of(schema.table(), columns, schema.timezone()));
        List<SourceColumn> canonical = columns.stream()
                .map(column -> SourceColumn.of(column.name(), column.type()))
                .toList();
        ofSamples = Conformer.canonical(SourceSchema.of(schema.table(), canonical, schema.timezone()));
    }

    /** Whether a log has left one of them out as unchanged. */
    boolean lacksAny(Cells row) {
        BitSet unchanged = row.unchanged();
        return !unchanged.isEmpty() && places.stream().anyMatch(unchanged::get);
    }

    /**
     * Null if a value does not fit its type.
     *
     * @param sampled whether the row is from a sample. A long value may then have been cut, which gives null too.
     */
    @Nullable
    List<@Nullable String> read(Cells row, boolean sampled) {
        List<@Nullable String> all = row.values();
        List<@Nullable String> values = new ArrayList<>(places.size());
        for (int place : places) {
            values.add(all.get(place));
        }
        if (sampled && values.stream().anyMatch(Change.Schema::mayBeCut)) {
            return null;
        }
        return (sampled ? ofSamples : conformer).conform(Cells.of(values)) instanceof Outcome.Conformed read
                ? read.cells().values()
                : null;
    }
}
