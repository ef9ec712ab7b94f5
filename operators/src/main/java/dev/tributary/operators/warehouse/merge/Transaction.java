package dev.tributary.operators.warehouse.merge;

import dev.tributary.operators.warehouse.delta.Parts;
import dev.tributary.operators.warehouse.sql.Destination;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The publisher's open transaction.
 *
 * @param number its number in the ledger
 * @param rebuilds whether it ends a rebuild, whose new state takes rows for fresh that the warehouse already holds
 */
record Transaction(Connection connection, Destination destination, long number, Parts parts, boolean rebuilds) {
    /** The classes of errors that come from what is in the warehouse, and not from the state of its server. */
    private static final List<String> OBSTACLES = List.of("0A", "22", "23", "2B", "42", "54");

    /** Some statements. */
    interface Step {
        void run() throws SQLException;
    }

    /** Runs a step in a savepoint, and returns its failure if {@code tolerated} knows the SQL state. */
    static Optional<SQLException> attempt(Connection connection, Predicate<String> tolerated, Step step)
            throws SQLException {
        Savepoint savepoint = connection.setSavepoint();
        Optional<SQLException> failure = Optional.empty();
        try {
            step.run();
        } catch (SQLException e) {
            if (!tolerated.test(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            connection.rollback(savepoint);
            failure = Optional.of(e);
        }
        connection.releaseSavepoint(savepoint);
        return failure;
    }

    /** Runs DDL; false, with nothing changed, if something that a person has built is in its way. */
    static boolean allows(Connection connection, Step ddl) throws SQLException {
        return attempt(connection, state -> OBSTACLES.stream().anyMatch(state::startsWith), ddl)
                .isEmpty();
    }

    String pipeline() {
        return destination.pipeline();
    }
}
