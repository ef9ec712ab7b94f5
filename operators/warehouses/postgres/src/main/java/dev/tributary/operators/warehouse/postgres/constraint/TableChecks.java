package dev.tributary.operators.warehouse.postgres.constraint;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.value.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the model asks of one table's rows, as SQL for a row {@code r}. Rows need a new look only if this changes.
 *
 * @param numbering selects a row's {@code cells} as the warehouse has them, and the first check that it fails by itself
 * @param lookups the FROM items that {@code numbering} needs after {@code r}
 * @param sought by check, an array of the names that a row seeks
 * @param keys by check, the label of a key of a row whose cells are numbered. NULL stands for none.
 * @param parents likewise, the label of a key that such a row needs
 * @param rules by check, its rule in quarantine
 * @param reasons by check, its reason there
 * @param raw a row's values there
 */
record TableChecks(
        String table,
        List<TargetColumn> columns,
        @Nullable GeneratedKey generated,
        String numbering,
        String lookups,
        Map<Integer, String> sought,
        Map<Integer, String> keys,
        Map<Integer, String> parents,
        List<String> rules,
        List<String> reasons,
        String raw) {
    /** Those of each table of the model, by its name. */
    static Map<String, TableChecks> of(String pipeline, Catalog catalog) {
        Map<String, TableChecks> checks = new LinkedHashMap<>();
        for (TargetTable table : catalog.tables()) {
            DeclaredTable declared = table.declared();
            if (declared != null) {
                checks.put(table.name(), new Builder(pipeline, catalog, table, declared).build());
            }
        }
        return checks;
    }

    private static final class Builder {
        private final String pipeline;
        private final Catalog catalog;
        private final TargetTable table;
        private final DeclaredTable declared;
        private final CellSql cells;
        private final StringBuilder faults = new StringBuilder();
        private final StringBuilder lookups = new StringBuilder();
        private final Map<Integer, String> sought = new TreeMap<>();
        private final List<String> rules = new ArrayList<>();
        private final List<String> reasons = new ArrayList<>();

        Builder(String pipeline, Catalog catalog, TargetTable table, DeclaredTable declared) {
            this.pipeline = pipeline;
            this.catalog = catalog;
            this.table = table;
            this.declared = declared;
            this.cells = new CellSql(table.incoming());
        }

        TableChecks build() {
            GeneratedKey generated = declared.generated()
                    .map(column -> GeneratedKey.of(pipeline, catalog, table, column))
                    .orElse(null);
            List<String> stored = new ArrayList<>();
            for (TargetColumn each : table.columns()) {
                stored.add(declared.column(each.name())
                        .map(column -> value(column, generated))
                        .orElse(cells.text(each.name())));
            }
            Map<Integer, String> keys = new TreeMap<>();
            for (List<String> key : Iterables.filter(declared.keys(), this::needsLabels)) {
                String reason = "'Another row has the same key, ' || " + cells.shown(key)
                        + " || '. None of them is loaded. If they are one, use match-on or dedupe. If sources number their rows apart, use generate.'";
                keys.put(check("key", reason), label(table.name(), key, key));
            }
            Map<Integer, String> parents = new TreeMap<>();
            for (DeclaredReference reference : declared.references()) {
                parents.put(
                        check("foreign-key", orphan(reference.columns(), reference.table())),
                        label(reference.table(), reference.key(), reference.columns()));
            }
            String numbering = CellSql.array(stored.stream(), "text") + " AS cells, "
                    + (faults.isEmpty() ? "NULL::integer" : "CASE" + faults + " END") + " AS fault";
            String raw = "json_object("
                    + CellSql.array(declared.columnNames().stream().map(Sql::literal), "text") + ", "
                    + CellSql.array(declared.columnNames().stream().map(cells::text), "text") + ")::text";
            return new TableChecks(
                    table.name(),
                    table.columns(),
                    generated,
                    numbering,
                    lookups.toString(),
                    sought,
                    keys,
                    parents,
                    rules,
                    reasons,
                    raw);
        }

        /** Numbers that stand for whole rows cannot repeat, so only a foreign key would look for them. */
        private boolean needsLabels(List<String> key) {
            Origins origins = Origins.of(catalog, table.name());
            boolean ofRows = declared.generated()
                    .map(DeclaredColumn::name)
                    .filter(column -> key.contains(column)
                            && !catalog.cleaningOf(table.name()).table().derives(column))
                    .filter(column -> origins.tables().stream()
                            .allMatch(source ->
                                    origins.sourceColumn(source, column).isEmpty()))
                    .isPresent();
            return !ofRows
                    || catalog.tables().stream()
                            .flatMap(other -> Stream.ofNullable(other.declared()))
                            .flatMap(other -> other.references().stream())
                            .anyMatch(reference -> reference.table().equals(table.name())
                                    && reference.key().equals(key));
        }

        /** A column's text in the warehouse. It adds the checks that the row must pass for it. */
        private String value(DeclaredColumn column, @Nullable GeneratedKey generated) {
            String name = column.name();
            if (column.required() && !column.generated()) {
                fails(
                        cells.text(name) + " IS NULL",
                        "not-null",
                        Sql.literal("Column " + name + " is NOT NULL in the model, but has no value."));
            }
            if (!column.numbered()) {
                return cells.text(name);
            }
            String found = "n" + table.slot(name);
            DeclaredColumn.Lookup lookup = column.lookup();
            if (lookup == null) {
                lookups.append(" LEFT JOIN LATERAL ("
                        + Numbering.numberOf(
                                pipeline,
                                table.name(),
                                requireNonNull(generated).identity()) + ") " + found + " ON true");
            } else {
                String names = names(column, lookup);
                lookups.append(
                        " CROSS JOIN LATERAL (SELECT min(number) AS number, max(number) AS other FROM tributary.incoming_label WHERE label = ANY ("
                                + names + ") AND role = 'N') " + found);
                sought.put(rules.size(), names);
                fails(
                        cells.text(name) + " IS NOT NULL AND " + found + ".number IS NULL",
                        "foreign-key",
                        orphan(List.of(name), lookup.table()));
                fails(
                        found + ".number <> " + found + ".other",
                        "foreign-key",
                        "'Its ' || " + cells.shown(List.of(name)) + " || "
                                + Sql.literal(
                                        " names several rows of " + lookup.table()
                                                + ". None is chosen. Give the reference \"within\" or \"source\" to tell them apart."));
            }
            if (!column.type().equals(ColumnType.BIGINT)) {
                int most = column.type().equals(ColumnType.SMALLINT) ? Short.MAX_VALUE : Integer.MAX_VALUE;
                fails(
                        found + ".number > " + most,
                        "type",
                        Sql.literal("The number for " + name + " is too large for "
                                + column.type().sql() + ". Make it bigint in the model."));
            }
            return found + ".number::text";
        }

        private String names(DeclaredColumn column, DeclaredColumn.Lookup lookup) {
            String value = cells.text(column.name());
            Map<String, String> bySource = Maps.transformValues(
                    NumberSearch.of(catalog, table, column),
                    searches -> CellSql.array(
                            searches.stream()
                                    .map(search -> GeneratedKey.name(
                                            pipeline,
                                            lookup.table(),
                                            search,
                                            value,
                                            search.within().stream().map(cells::spelled))),
                            "bytea"));
            return "CASE WHEN " + value + " IS NOT NULL THEN " + CellSql.bySource(bySource, "NULL::bytea[]") + " END";
        }

        private String orphan(List<String> columns, String parent) {
            return "'Its ' || " + cells.shown(columns) + " || "
                    + Sql.literal(" names no row of " + parent + ". It loads once that row does.");
        }

        private String label(String owner, List<String> key, List<String> columns) {
            CellSql numbered = new CellSql(table);
            return "CASE WHEN "
                    + columns.stream()
                            .map(column -> numbered.text(column) + " IS NOT NULL")
                            .collect(joining(" AND ")) + " THEN "
                    + CellSql.label(
                            List.of(pipeline, owner, String.join(",", key)),
                            columns.stream().map(numbered::canonical))
                    + " END";
        }

        private void fails(String condition, String rule, String reason) {
            faults.append(" WHEN " + condition + " THEN " + check(rule, reason));
        }

        private int check(String rule, String reason) {
            rules.add(Sql.literal(IncomingRows.RULE + rule));
            reasons.add(reason);
            return rules.size() - 1;
        }
    }
}
