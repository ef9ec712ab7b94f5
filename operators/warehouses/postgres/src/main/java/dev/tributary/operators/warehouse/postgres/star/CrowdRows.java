package dev.tributary.operators.warehouse.postgres.star;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import java.sql.SQLException;
import java.util.Map;

/** Points the source rows that share a crowd's value at the entities that each of them is by itself. */
public final class CrowdRows {
    private CrowdRows() {}

    /** Finds those that have moved among some source rows, with the entities that they now belong to. It binds the parts' ids. */
    public static String query(String table, String rows) {
        return StarTransaction.template(
                "crowds.sql",
                Map.of(
                        "delta",
                        StarTransaction.delta(table),
                        "rows",
                        rows,
                        "single",
                        Sql.literal(RowId.SINGLE + table),
                        "matched",
                        Sql.literal(RowId.MATCHED + table)));
    }

    /** Call it after the source rows of a table with {@code match-on} are merged, and before anything reads them. */
    static void redirect(StarTransaction work, String table, boolean watched) throws SQLException {
        String rows = TargetTable.contributorsOf(table);
        String query = query(table, work.table(rows));
        if (!work.brings(table) || !Sql.holds(work.connection(), "SELECT EXISTS (" + query + ")", work.partIds())) {
            return;
        }
        String moved = work.keep(query, work.partIds());
        if (watched) {
            work.track(rows).include(moved);
        }
        work.update(rows, Map.of("_entity_source", "n._entity_source", "_entity_key", "n._entity_key"), moved);
    }
}
