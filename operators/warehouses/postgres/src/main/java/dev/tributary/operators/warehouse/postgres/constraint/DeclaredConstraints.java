package dev.tributary.operators.warehouse.postgres.constraint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Field;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.Modelling;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Declares the model's constraints in the warehouse, so that query planners and BI tools know them. The gate is what keeps them.
 * A table of a star gets none: its unknown and inferred members, or its partitions, would not allow them.
 */
public record DeclaredConstraints(Connection connection, Destination destination) {
    /** @param types those of its columns, because it must not stand while they change */
    private record Declaration(String add, String drop, List<String> types) {}

    /** Call it before any other DDL. */
    public void dropOutdated(Catalog before, Catalog after) throws SQLException {
        for (Declaration outdated : Lists.reverse(List.copyOf(Sets.difference(of(before), of(after))))) {
            Sql.run(connection, outdated.drop());
        }
    }

    /** Call it after the merge. */
    public void addNew(Catalog before, Catalog after) throws SQLException {
        Set<Declaration> added = Sets.difference(of(after), of(before));
        if (!added.isEmpty()) {
            // PostgreSQL alters no table whose foreign keys are still to be checked.
            Sql.run(connection, "SET CONSTRAINTS ALL IMMEDIATE");
        }
        for (Declaration declaration : added) {
            Sql.run(connection, declaration.add());
        }
    }

    /** Whether the warehouse has the table's constraints. */
    public static boolean holdFor(TargetTable table) {
        return table.declared() != null && table.modelling().part() == Modelling.Part.PLAIN;
    }

    /** Each comes after those that it needs. */
    private Set<Declaration> of(Catalog catalog) {
        List<TargetTable> tables =
                catalog.tables().stream().filter(DeclaredConstraints::holdFor).toList();
        Set<Declaration> all = new LinkedHashSet<>();
        for (TargetTable table : tables) {
            DeclaredTable declared = requireNonNull(table.declared());
            declared.columns().stream().filter(DeclaredColumn::required).forEach(column -> {
                String alter =
                        "ALTER TABLE " + destination.table(table.name()) + " ALTER COLUMN " + Sql.quote(column.name());
                all.add(new Declaration(
                        alter + " SET NOT NULL",
                        alter + " DROP NOT NULL",
                        List.of(column.type().sql())));
            });
            declared.keys().forEach(key -> all.add(constraint(table, "UNIQUE " + list(key), types(table, key))));
        }
        for (TargetTable table : tables) {
            for (DeclaredReference reference : requireNonNull(table.declared()).references()) {
                catalog.table(reference.table())
                        .filter(DeclaredConstraints::holdFor)
                        .ifPresent(target -> {
                            all.add(index(table, reference.columns()));
                            all.add(constraint(
                                    table,
                                    "FOREIGN KEY " + list(reference.columns()) + " REFERENCES "
                                            + destination.table(target.name()) + " " + list(reference.key())
                                            + " DEFERRABLE INITIALLY DEFERRED",
                                    Stream.concat(
                                                    types(table, reference.columns()).stream(),
                                                    types(target, reference.key()).stream())
                                            .toList()));
                        });
            }
        }
        return all;
    }

    private Declaration constraint(TargetTable table, String definition, List<String> types) {
        String alter = "ALTER TABLE " + destination.table(table.name());
        String name = name(table, definition);
        return new Declaration(
                alter + " ADD CONSTRAINT " + name + " " + definition,
                alter + " DROP CONSTRAINT IF EXISTS " + name,
                types);
    }

    /** Without it, removing a parent would read all of the referring table. */
    private Declaration index(TargetTable table, List<String> columns) {
        String name = name(table, list(columns));
        return new Declaration(
                "CREATE INDEX " + name + " ON " + destination.table(table.name()) + " " + list(columns),
                "DROP INDEX IF EXISTS " + destination.table(name),
                types(table, columns));
    }

    private static String name(TargetTable table, String definition) {
        return "_model_"
                + Hashing.sha256()
                        .hashString(table.name() + " " + definition, UTF_8)
                        .toString()
                        .substring(0, 16);
    }

    private static String list(List<String> columns) {
        return columns.stream().map(Sql::quote).collect(joining(", ", "(", ")"));
    }

    private static List<String> types(TargetTable table, List<String> columns) {
        return columns.stream()
                .map(column -> Field.of(table, column).type().sql())
                .toList();
    }
}
