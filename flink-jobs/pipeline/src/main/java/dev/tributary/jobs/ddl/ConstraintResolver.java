package dev.tributary.jobs.ddl;

import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the names in keys and foreign keys as PostgreSQL would. */
record ConstraintResolver(Map<String, TableDraft> tables, DdlReport report) {
    /** Without the foreign keys that are wrong. */
    DeclaredTable resolve(TableDraft table) {
        table.keys.forEach((key, place) -> {
            if (has(table, key, place)
                    && key.stream()
                            .map(table.types::get)
                            .anyMatch(type -> Set.of("json", "xml", "point").contains(type.sql()))) {
                report.error(
                        place,
                        "PostgreSQL cannot compare the values of (" + String.join(", ", key)
                                + "), so they cannot be a key.");
            }
        });
        return table.declare(table.references.entrySet().stream()
                .flatMap(reference -> resolve(table, reference.getKey(), reference.getValue()).stream())
                .distinct()
                .toList());
    }

    private Optional<DeclaredReference> resolve(TableDraft table, DeclaredReference written, FileLine place) {
        TableDraft target = table(written.table(), place).orElse(null);
        if (target == null || !has(table, written.columns(), place) || !has(target, written.key(), place)) {
            return Optional.empty();
        }
        List<String> named = written.key().isEmpty() ? target.primaryKey : written.key();
        List<String> key = target.keys.keySet().stream()
                .filter(each -> each.size() == written.columns().size()
                        && each.size() == named.size()
                        && named.containsAll(each))
                .findFirst()
                .orElse(null);
        String subject = "The foreign key (" + String.join(", ", written.columns()) + ") of " + table.name;
        if (key == null) {
            report.error(
                    place,
                    subject + " must name the primary key or a unique key of " + target.name
                            + ", with as many columns.");
            return Optional.empty();
        }
        // In the key's order, so that both sides of a reference spell its values alike.
        List<String> columns = key.stream()
                .map(column -> written.columns().get(named.indexOf(column)))
                .toList();
        for (int i = 0; i < key.size(); i++) {
            ColumnType own = table.types.getOrDefault(columns.get(i), ColumnType.UNKNOWN);
            ColumnType other = target.types.getOrDefault(key.get(i), ColumnType.UNKNOWN);
            if (!comparable(own, other)) {
                report.error(
                        place,
                        subject + " is " + own.sql() + ", but " + target.name + "." + key.get(i) + " is " + other.sql()
                                + ". Give them one type.");
                return Optional.empty();
            }
        }
        return Optional.of(new DeclaredReference(columns, target.name, key));
    }

    private static boolean comparable(ColumnType own, ColumnType other) {
        return own.equals(other)
                || own.kind() == Kind.UNKNOWN
                || other.kind() == Kind.UNKNOWN
                || (own.kind() == other.kind() && own.kind() != Kind.OTHER && own.kind() != Kind.FLOAT);
    }

    Optional<TableDraft> table(String name, FileLine place) {
        if (!tables.containsKey(name)) {
            report.error(place, "The model has no table " + name + "." + DidYouMean.didYouMean(name, tables.keySet()));
        }
        return Optional.ofNullable(tables.get(name));
    }

    /** Whether the table has all these columns. */
    boolean has(TableDraft table, List<String> columns, FileLine place) {
        columns.stream()
                .filter(column -> !table.types.containsKey(column))
                .forEach(column -> report.error(
                        place,
                        "Table " + table.name + " has no column " + column + "."
                                + DidYouMean.didYouMean(column, table.types.keySet())));
        return table.types.keySet().containsAll(columns);
    }
}
