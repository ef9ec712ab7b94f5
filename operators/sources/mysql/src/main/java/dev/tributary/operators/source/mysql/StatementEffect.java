package dev.tributary.operators.source.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a statement in the log means for a reader of rows. */
sealed interface StatementEffect {
    /** Opens a transaction. */
    record Begin(boolean twoPhase) implements StatementEffect {}

    record Commit() implements StatementEffect {}

    /** The server logs rows that it then undoes only where a transaction also wrote something that it cannot undo. */
    record Rollback(boolean whole) implements StatementEffect {}

    /** Names the XA transaction whose rows have just been logged. */
    record XaEnd(String id) implements StatementEffect {}

    record XaDecision(String id, boolean commit) implements StatementEffect {}

    record Truncate(TableName table) implements StatementEffect {}

    /**
     * DDL after which these tables may have other columns or other rows.
     *
     * @param renames the new names of the first table's columns, by their old ones
     * @param edits what it does to the first table
     */
    record Redefine(List<TableName> tables, Map<String, String> renames, List<TableEdit> edits)
            implements StatementEffect {}

    /**
     * DDL that leaves a table's rows alone, unless its definition says otherwise.
     *
     * @param columns those that it states anew
     */
    record Adjust(TableName table, List<ColumnClause> columns, boolean dropsIndex) implements StatementEffect {
        List<TableEdit> edits() {
            List<TableEdit> edits = new ArrayList<>(dropsIndex ? List.of(new TableEdit.DropIndex(false)) : List.of());
            columns.forEach(column -> edits.add(new TableEdit.Put(column.name(), column.name(), column, null)));
            return edits;
        }
    }

    /** The server logs {@code CREATE TABLE IF NOT EXISTS} also where the table was there. */
    record Create(TableName table, boolean ifAbsent) implements StatementEffect {}

    record Drop(List<TableName> tables) implements StatementEffect {}

    record Rename(TableName from, TableName to) implements StatementEffect {}

    /** The effects of one statement, in their order. */
    record Several(List<StatementEffect> effects) implements StatementEffect {}

    record DropDatabase(String database) implements StatementEffect {}

    /** A write that was logged as its statement. Through triggers and functions it can have changed any table. */
    record UnloggedRows() implements StatementEffect {}

    record None() implements StatementEffect {}
}
