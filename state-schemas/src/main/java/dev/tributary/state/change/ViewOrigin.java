package dev.tributary.state.change;

import dev.tributary.state.value.ColumnType;
import java.util.List;

/**
 * What a view's schema was made from.
 *
 * @param definition that of the view's rule. The schema is out of use once the rules have another.
 * @param tables the source tables that it reads, also through other views
 * @param views the other views that it reads
 * @param columns one for each of its columns, in their order
 * @param captures those of its columns that tell the members of a fleet apart
 * @param reads all the columns that it reads, also those that are only in a condition
 */
public record ViewOrigin(
        String definition,
        List<TableId> tables,
        List<TableId> views,
        List<Lineage> columns,
        List<String> captures,
        List<Read> reads) {
    /** A column of a source table, by the source's own name for it. */
    public record Input(TableId table, String column) {}

    /** A column by its name in SQL, and the type that the view was planned for. */
    public record Read(TableId table, String column, ColumnType type) {}

    /** The inputs that a column's values come from, and whether they are those inputs' values unchanged. */
    public record Lineage(List<Input> inputs, boolean unchanged) {}

    public ViewOrigin {
        tables = List.copyOf(tables);
        views = List.copyOf(views);
        columns = List.copyOf(columns);
        captures = List.copyOf(captures);
        reads = List.copyOf(reads);
    }
}
