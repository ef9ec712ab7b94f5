package dev.tributary.operators.source.postgres;

import dev.tributary.operators.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds and drops a slot and its publication, by their exact name. A publication that the pipeline was given stays. */
final class SlotRemoval {
    private static final String SLOTS = " FROM pg_replication_slots WHERE database = current_database() AND ";

    private SlotRemoval() {}

    static List<String> find(Connection connection, String name, @Nullable String given) throws SQLException {
        return Sql.list(
                connection,
                "SELECT 'replication slot ' || slot_name" + SLOTS + "slot_name = ?"
                        + " UNION ALL SELECT 'publication ' || pubname FROM pg_publication WHERE pubname = ? AND ?",
                row -> row.getString(1),
                name,
                name,
                !name.equals(given));
    }

    /** The slots of every pipeline and source whose names give this prefix. */
    static List<String> alike(Connection connection, String prefix) throws SQLException {
        return Sql.list(
                connection,
                "SELECT slot_name" + SLOTS + "left(slot_name, -10) = ? ORDER BY 1",
                row -> row.getString(1),
                prefix);
    }

    /** The slot goes first, so that one which is still being read keeps its publication. */
    static void drop(Connection connection, String name, @Nullable String given) throws SQLException {
        Leftovers.awaitRelease(connection, name);
        Sql.execute(connection, "SELECT pg_drop_replication_slot(slot_name)" + SLOTS + "slot_name = ?", name);
        Sql.run(connection, "SET lock_timeout = '10s'; SET synchronous_commit = local");
        if (!name.equals(given)) {
            new OwnPublication(connection, name).drop();
        }
    }
}
