package dev.tributary.operators.source.feed;

import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import java.util.List;

/** A table that is one scope, and whose rows all have one schema. */
public interface SchemaTable extends CatalogTable {
    SourceSchema schema();

    @Override
    default TableScope scope() {
        return TableScope.whole(schema().table());
    }

    /** Enough where nothing but a change of its schema calls for a scan. */
    @Override
    default String version() {
        return Long.toString(schema().id());
    }

    /** Enough where {@link #read} gives the rows in an order that does not change. */
    @Override
    default List<Change.Schema> samples() throws Exception {
        SampleRows rows = new SampleRows();
        read(rows, Change.Schema.SAMPLE_ROWS);
        return rows.of(schema());
    }
}
