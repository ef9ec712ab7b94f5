package dev.tributary.operators.warehouse.postgres.merge;

import com.google.common.collect.Iterables;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.ledger.ReplicaIdentities;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.star.PartitionSchema;
import dev.tributary.operators.warehouse.postgres.star.Partitions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a table into a partitioned one and back. PostgreSQL cannot do that in place, so the table is made anew with its
 * rows, views, indexes, grants and comments. One that has anything else, such as a trigger, stays as it is.
 */
final class Partitioning {
    private static final Logger LOG = LoggerFactory.getLogger(Partitioning.class);
    private static final String MOVABLE = Sql.resource(Partitioning.class, "movable.sql");
    private static final String BELONGINGS = Sql.resource(Partitioning.class, "table-belongings.sql");
    private static final String DEFAULT_GRANTS = Sql.resource(Partitioning.class, "revoke-defaults.sql");

    private Partitioning() {}

    /** Returns whether it could be done. The table must have {@code _date}. */
    static boolean set(Connection connection, Destination destination, String table, boolean partitioned)
            throws SQLException {
        String relation = destination.table(table);
        boolean done = Sql.holds(connection, MOVABLE, relation)
                && Transaction.allows(
                        connection,
                        () -> Views.around(
                                connection,
                                relation,
                                null,
                                Map.of(),
                                () -> remake(connection, destination, table, partitioned)));
        if (!done) {
            LOG.warn(
                    "{} stays {}, because something depends on it that cannot be made anew",
                    relation,
                    partitioned ? "unpartitioned" : "partitioned");
        }
        return done;
    }

    private static void remake(Connection connection, Destination destination, String table, boolean partitioned)
            throws SQLException {
        String relation = destination.table(table);
        String next = destination.table("_next");
        Sql.run(connection, "LOCK TABLE " + relation);
        List<String> belongings = Sql.list(connection, BELONGINGS, row -> row.getString(1), relation);
        Sql.run(
                connection,
                "CREATE TABLE " + next + " (LIKE " + relation + " INCLUDING ALL EXCLUDING INDEXES)"
                        + (partitioned ? " PARTITION BY RANGE (_date)" : ""));
        if (partitioned) {
            String other = new PartitionSchema(connection, destination).place(Partitions.otherOf(table));
            Sql.run(connection, "CREATE TABLE " + other + " PARTITION OF " + next + " DEFAULT");
            Sql.run(connection, ReplicaIdentities.statementFor(other));
        }
        Sql.run(connection, "INSERT INTO " + next + " SELECT * FROM " + relation);
        Sql.run(connection, "DROP TABLE " + relation);
        Sql.run(connection, "ALTER TABLE " + next + " RENAME TO " + Sql.quote(table));
        Sql.run(
                connection,
                "ALTER TABLE " + relation
                        + (partitioned ? " ADD UNIQUE (_source, _key, _date)" : " ADD PRIMARY KEY (_source, _key)"));
        for (String statement :
                Iterables.concat(Sql.list(connection, DEFAULT_GRANTS, row -> row.getString(1), relation), belongings)) {
            Sql.run(connection, statement);
        }
        Sql.execute(
                connection,
                "DELETE FROM tributary.partition WHERE pipeline = ? AND table_name = ?",
                destination.pipeline(),
                table);
    }
}
