package dev.tributary.operators.warehouse.postgres.merge;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.star.PartitionSchema;
import dev.tributary.operators.warehouse.postgres.star.Partitions;
import dev.tributary.operators.warehouse.postgres.star.Renames;
import dev.tributary.operators.warehouse.postgres.star.Restatement;
import dev.tributary.operators.warehouse.postgres.star.StoredNames;
import dev.tributary.state.rule.Modelling;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Gives stored tables and columns their new names, with all that is named after them. PostgreSQL makes views, indexes,
 * grants and comments follow.
 */
final class RelationRenamer {
    /** Holds one of two swapped names for a moment. No source's table or column starts with an underscore. */
    private static final String SPARE = "_renaming";

    private static final String BOOKKEEPING = Sql.resource(RelationRenamer.class, "keyed-by-table.sql");
    private static final String FORMER_HISTORIES = Sql.resource(RelationRenamer.class, "former-histories.sql");

    private final Connection connection;
    private final Destination destination;
    private final Restatement restated;

    RelationRenamer(Connection connection, Destination destination, Restatement restated) {
        this.connection = connection;
        this.destination = destination;
        this.restated = restated;
    }

    private interface Step {
        void rename(String was, String now) throws SQLException;
    }

    void run() throws SQLException {
        new Tables(connection, destination)
                .checkNamesAreFree(
                        restated.was().catalog().storedTables(),
                        restated.now().catalog().storedTables());
        Map<String, String> relations = new LinkedHashMap<>();
        for (Layout.Renamed relation : Layout.renamed(restated)) {
            inOrder(relation.columns(), (was, now) -> column(relation.was(), was, now));
            relations.put(relation.was(), relation.now());
        }
        Map<String, String> partitions = new LinkedHashMap<>();
        for (Map.Entry<String, String> table : restated.renames().tables().entrySet()) {
            partitions.putAll(Partitions.renamed(connection, destination.pipeline(), table.getKey(), table.getValue()));
        }
        inOrder(partitions, this::partition);
        formerHistories();
        inOrder(relations, this::relation);
        new StoredNames(connection, destination, new Tables(connection, destination), restated).update();
    }

    /** Renames one at a time, each when its new name has been vacated. */
    private static void inOrder(Map<String, String> names, Step step) throws SQLException {
        Map<String, String> left = new LinkedHashMap<>(names);
        left.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
        while (!left.isEmpty()) {
            String was = left.keySet().stream()
                    .min(Comparator.comparing(name -> left.containsKey(left.get(name))))
                    .orElseThrow();
            String now = requireNonNull(left.remove(was));
            if (left.containsKey(now)) {
                step.rename(was, SPARE);
                left.put(SPARE, now);
            } else {
                step.rename(was, now);
            }
        }
    }

    private void column(String relation, String was, String now) throws SQLException {
        // A core view lacks some columns, and a former history the later ones.
        if (has(relation, was)) {
            Sql.run(
                    connection,
                    "ALTER TABLE " + destination.table(relation) + " RENAME COLUMN " + Sql.quote(was) + " TO "
                            + Sql.quote(now));
        }
        Sql.execute(
                connection,
                "UPDATE tributary.stand_in SET stands_for = ? WHERE pipeline = ? AND table_name = ? AND stands_for = ?",
                now,
                destination.pipeline(),
                relation,
                was);
    }

    private boolean has(String relation, String column) throws SQLException {
        return Sql.holds(
                connection,
                "SELECT true FROM pg_attribute WHERE attrelid = to_regclass(?) AND attname = ?",
                destination.table(relation),
                column);
    }

    /** Someone may have dropped or detached an old one. */
    private void partition(String was, String now) throws SQLException {
        Optional<String> found = new PartitionSchema(connection, destination).find(was);
        if (found.isPresent()) {
            Sql.run(connection, "ALTER TABLE " + found.get() + " RENAME TO " + Sql.quote(now));
        }
    }

    private void relation(String was, String now) throws SQLException {
        // Someone may have dropped a core view.
        Sql.run(connection, "ALTER TABLE IF EXISTS " + destination.table(was) + " RENAME TO " + Sql.quote(now));
        for (String table : Sql.list(connection, BOOKKEEPING, row -> row.getString(1))) {
            String rows = " WHERE pipeline = ? AND table_name = ?";
            // What is there under the new name was left by a table that has gone.
            Sql.execute(connection, "DELETE FROM " + table + rows, destination.pipeline(), now);
            Sql.execute(connection, "UPDATE " + table + " SET table_name = ?" + rows, now, destination.pipeline(), was);
        }
    }

    /** A history that was set aside follows too, because new masks find it by its table's and its columns' names. */
    private void formerHistories() throws SQLException {
        Renames renames = restated.renames();
        Map<String, String> histories = new LinkedHashMap<>();
        for (String table :
                Sets.union(renames.tables().keySet(), renames.columns().keySet())) {
            for (Map.Entry<String, String> history : Sql.list(
                    connection,
                    FORMER_HISTORIES,
                    row -> Map.entry(row.getString(1), row.getString(2)),
                    Modelling.historyOf(renames.table(table)),
                    destination.schema(),
                    Modelling.historyOf(table))) {
                inOrder(
                        renames.columns().getOrDefault(table, Map.of()),
                        (was, now) -> Transaction.allows(connection, () -> column(history.getKey(), was, now)));
                histories.put(history.getKey(), history.getValue());
            }
        }
        inOrder(histories, this::relation);
    }
}
