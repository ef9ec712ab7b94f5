package dev.tributary.jobs.decision;

import java.util.List;

/**
 * A column that a source table has gained under {@code new-columns: hold}, or a new table.
 *
 * @param table the warehouse table, or for a new table its name in the source
 * @param source the source table
 * @param columns the one column, or those that a new table had. Any that it gains later is new in its turn.
 */
public record NewColumns(String table, String source, boolean whole, List<String> columns) implements Subject {
    static final String OF_COLUMN = "new-column";
    static final String OF_TABLE = "new-table";

    static NewColumns read(String table, EntryKeys keys, boolean whole) {
        return new NewColumns(
                table, keys.source("source"), whole, whole ? keys.texts("columns") : List.of(keys.text("column")));
    }

    @Override
    public Kind kind() {
        return Kind.NEW;
    }

    @Override
    public String title() {
        return whole ? "Read the new table " + source : "Read the new column " + source + "." + columns.get(0);
    }

    @Override
    public List<String> identity() {
        return whole ? List.of(OF_TABLE, source) : List.of(OF_COLUMN, source, columns.get(0));
    }

    @Override
    public EntryText entry() {
        EntryText entry = new EntryText().text("source", source);
        return whole ? entry.texts("columns", columns) : entry.text("column", columns.get(0));
    }
}
