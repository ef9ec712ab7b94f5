package dev.tributary.operators.match;

import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.TableProfile;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A table to rank candidates in. Its columns' descriptions are their {@link SourceColumn#comment}s.
 *
 * @param description what the table holds, or empty
 */
public record DescribedTable(TableProfile profile, String description) {
    public static DescribedTable of(TableProfile profile) {
        return new DescribedTable(profile, "");
    }

    /**
     * A table that is known only by its definition.
     *
     * @param references by column, the table that its foreign key refers to
     */
    public static DescribedTable withoutValues(
            TableId table, String description, List<SourceColumn> columns, Map<String, TableId> references) {
        List<ColumnSketch> sketches = Collections.nCopies(columns.size(), new ColumnSketch(0, 0, List.of(), List.of()));
        return new DescribedTable(
                new TableProfile(SourceSchema.of(table, columns, null), 0, sketches, references), description);
    }

    public TableId id() {
        return profile.schema().table();
    }
}
