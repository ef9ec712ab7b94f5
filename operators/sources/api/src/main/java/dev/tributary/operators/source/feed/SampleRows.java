package dev.tributary.operators.source.feed;

import dev.tributary.state.change.Change;
import dev.tributary.state.change.RowKey;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the sample that goes with a schema. Long values are cut, since a sketch needs only their kind. */
public final class SampleRows implements ScanSink {
    private final List<Cells> rows = new ArrayList<>();

    public void add(Cells row) {
        List<@Nullable String> values = row.values();
        values.replaceAll(Change.Schema::cut);
        if (rows.size() < Change.Schema.SAMPLE_ROWS) {
            rows.add(Cells.of(values));
        }
    }

    @Override
    public void row(long schemaId, RowKey key, Cells cells) {
        add(cells);
    }

    @Override
    public void reject(RowKey key, String raw, String rule, String reason) {}

    /** It should have been given the table's first {@link Change.Schema#SAMPLE_ROWS} rows. */
    public List<Change.Schema> of(SourceSchema schema) {
        return List.of(new Change.Schema(schema, rows));
    }
}
