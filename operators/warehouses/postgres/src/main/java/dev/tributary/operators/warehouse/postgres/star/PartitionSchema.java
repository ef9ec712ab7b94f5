package dev.tributary.operators.warehouse.postgres.star;

import dev.tributary.operators.sql.Savepoints;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps partitions out of sight: those of the facts in {@code public} are in {@code _public_partitions}. If the warehouse's user
 * may not create tables there, they stay beside their facts.
 */
public record PartitionSchema(Connection connection, Destination destination) {
    private static final String USABLE = Sql.resource(PartitionSchema.class, "usable-schema.sql");
    private static final String FIND = Sql.resource(PartitionSchema.class, "find-partition.sql");
    private static final String STRAYS = Sql.resource(PartitionSchema.class, "stray-partitions.sql");

    /** The privilege is missing, another pipeline has just made the schema, or a person's object is in the way. */
    private static final Set<String> OBSTACLES = Set.of("42501", "42P06", "23505", "42P07", "42710", "2BP01");

    public String name() {
        return Column.fit("_" + destination.schema() + "_partitions");
    }

    /** The quoted, qualified name for a new partition. */
    public String place(String partition) throws SQLException {
        return Sql.quote(prepare() ? name() : destination.schema(), partition);
    }

    /** The quoted, qualified name of a table that is a partition of this name, wherever it is. */
    public Optional<String> find(String partition) throws SQLException {
        return Sql.first(connection, FIND, row -> row.getString(1), partition, destination.schema());
    }

    /** Moves the partitions that are beside their fact, except those that a subscriber knows by that name. */
    void gather(String fact) throws SQLException {
        for (String partition : Sql.list(connection, STRAYS, row -> row.getString(1), destination.table(fact))) {
            if (prepare()) {
                attempt("ALTER TABLE " + partition + " SET SCHEMA " + Sql.quote(name()));
            }
        }
    }

    public void dropIfEmpty() throws SQLException {
        attempt("DROP SCHEMA IF EXISTS " + Sql.quote(name()) + " RESTRICT");
    }

    /** Makes the schema if need be, and tells whether it can be used. */
    private boolean prepare() throws SQLException {
        if (usable().isEmpty()) {
            attempt("CREATE SCHEMA " + Sql.quote(name()));
        }
        return usable().orElse(false);
    }

    private Optional<Boolean> usable() throws SQLException {
        return Sql.first(connection, USABLE, row -> row.getBoolean(1), name());
    }

    private void attempt(String ddl) throws SQLException {
        Savepoints.attempt(connection, OBSTACLES::contains, () -> Sql.run(connection, ddl));
    }
}
