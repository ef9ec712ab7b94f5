package dev.tributary.jobs.verify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.constraint.IncomingRows;
import dev.tributary.operators.warehouse.postgres.constraint.NumberSearch;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.sql.Placeholders;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Field;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Works the model's tables out again from the rows that the job has sent, which {@link RowComparison} has compared with the
 * sources. It uses plain joins on whole tables, and none of the labels by which the publisher follows changes.
 */
final class ModelComparison {
    private static final String COMPARE = Sql.resource(ModelComparison.class, "compare-model.sql");

    private final Connection connection;
    private final Destination destination;
    private final Catalog catalog;
    private final List<TargetTable> tables;

    private ModelComparison(Connection connection, Destination destination, Catalog catalog) {
        this.connection = connection;
        this.destination = destination;
        this.catalog = catalog;
        this.tables = catalog.tables().stream()
                .filter(table -> table.declared() != null)
                .toList();
    }

    /** Adds to {@code pg_temp.difference}. It reads one snapshot, so a running job does not disturb it. */
    static void run(Connection connection, Destination destination, Catalog catalog) throws SQLException {
        ModelComparison comparison = new ModelComparison(connection, destination, catalog);
        if (!comparison.tables.isEmpty()) {
            Sql.run(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ");
            try {
                comparison.compare();
            } finally {
                Sql.run(connection, "COMMIT");
            }
        }
    }

    private void compare() throws SQLException {
        for (TargetTable table : tables) {
            keep(
                    sent(table),
                    "SELECT r.*, " + number(table, "r") + " AS _number FROM " + IncomingRows.of(destination, table)
                            + " r");
        }
        for (TargetTable table : tables) {
            keep(expected(table), numbered(table));
            for (List<String> key : declared(table).keys()) {
                // Rows that share one key still count against each other's further keys.
                Sql.run(
                        connection,
                        "UPDATE " + expected(table) + " SET _admitted = false WHERE _sound AND " + row("", key)
                                + " IN (SELECT " + list("", key) + " FROM " + expected(table)
                                + " WHERE _sound GROUP BY " + list("", key) + " HAVING count(*) > 1)");
            }
        }
        while (dropOrphans() > 0) {
            // Their children are orphans now.
        }
        for (TargetTable table : tables) {
            List<String> names = Stream.concat(
                            Stream.of("_file"), table.columns().stream().map(TargetColumn::name))
                    .toList();
            Sql.run(
                    connection,
                    COMPARE.formatted(
                            Sql.literal(table.name()),
                            names.stream().map(Sql::literal).collect(joining(", ", "ARRAY[", "]")),
                            Staging.hashes("_file", names.stream().skip(1).map(Sql::quote)),
                            expected(table),
                            destination.table(table.name()),
                            Placeholders.excluded("_source"),
                            Sql.literal(destination.pipeline())));
        }
    }

    /** The number that has been generated for a row. Which number that is, nothing else can tell. */
    private String number(TargetTable table, String row) {
        DeclaredColumn column = declared(table).generated().orElse(null);
        if (column == null) {
            return "NULL::bigint";
        }
        String value = row + "." + Sql.quote(column.name());
        StringBuilder scope = new StringBuilder("CASE WHEN false THEN NULL::text");
        NumberSearch.scopes(catalog, table)
                .forEach((source, columns) -> scope.append(" WHEN " + row + "._source = " + Sql.literal(source)
                        + " THEN ARRAY[" + texts(table, row, columns) + "]::text"));
        String identity = table.grouping().consolidation() != null
                ? "ARRAY['entity', split_part(" + row + "._source, '.', 1), " + row + "._key]"
                : "CASE WHEN " + value + " IS NULL THEN ARRAY['row', " + row + "._source, " + row
                        + "._key] ELSE ARRAY['value', " + row + "._source, " + value + ", " + scope + " END] END";
        return "(SELECT number FROM tributary.generated WHERE pipeline = " + Sql.literal(destination.pipeline())
                + " AND table_name = " + Sql.literal(table.name()) + " AND identity = tributary.label(" + identity
                + "))";
    }

    /** A table's rows with numbers in place of the sources' values, and whether each is sound by itself. */
    private String numbered(TargetTable table) {
        StringBuilder values = new StringBuilder();
        StringBuilder joins = new StringBuilder();
        StringBuilder sound = new StringBuilder("true");
        for (TargetColumn stored : table.columns()) {
            String own = "r." + Sql.quote(stored.name());
            DeclaredColumn column = declared(table).column(stored.name()).orElse(null);
            String value = own;
            if (column != null && column.lookup() != null) {
                String found = "n" + table.slot(column.name());
                joins.append(" LEFT JOIN (" + found(table, column) + ") " + found + " USING (_source, _key)");
                value = found + "._number";
                sound.append(" AND (" + own + " IS NULL OR " + value + " IS NOT NULL)");
            } else if (column != null && column.generated()) {
                value = "r._number";
            }
            if (column != null && column.required() && !column.generated()) {
                sound.append(" AND " + own + " IS NOT NULL");
            }
            if (column != null && column.numbered() && !column.type().equals(ColumnType.BIGINT)) {
                sound.append(" AND coalesce(" + value + ", 0) <= "
                        + (column.type().equals(ColumnType.SMALLINT) ? Short.MAX_VALUE : Integer.MAX_VALUE));
            }
            values.append(", " + value + " AS " + Sql.quote(stored.name()));
        }
        return "SELECT _source, _key, r._file, " + sound + " AS _sound, " + sound + " AS _admitted" + values + " FROM "
                + sent(table) + " r" + joins;
    }

    /** The rows whose value in a column names just one number, with that number. */
    private String found(TargetTable table, DeclaredColumn column) {
        TargetTable target =
                catalog.table(requireNonNull(column.lookup()).table()).orElseThrow();
        String parents = target.grouping().consolidation() == null
                ? sent(target)
                : "(SELECT c.*, e._number FROM " + IncomingRows.sourceRows(destination, target) + " c JOIN "
                        + sent(target) + " e ON (e._source, e._key) = (c._entity_source, c._entity_key))";
        StringBuilder pairs = new StringBuilder("SELECT _source, _key, _number FROM " + sent(table) + " WHERE false");
        NumberSearch.of(catalog, table, column)
                .forEach((origin, searches) -> searches.stream()
                        .filter(search -> target.incoming().slot(search.key()) >= 0)
                        .forEach(search -> {
                            String key = "p." + Sql.quote(search.key());
                            pairs.append(" UNION ALL SELECT r._source, r._key, p._number FROM " + sent(table)
                                    + " r JOIN " + parents + " p ON r." + Sql.quote(column.name()) + " = "
                                    + (Field.of(target.incoming(), search.key())
                                                            .type()
                                                            .kind()
                                                    == Kind.DECIMAL
                                            ? "trim_scale(" + key + ")"
                                            : key)
                                    + "::text"
                                    + " AND ARRAY[" + texts(table, "r", search.within()) + "]::text[] = ARRAY["
                                    + texts(target, "p", search.agreeing()) + "]::text[]"
                                    + " WHERE r._source = " + Sql.literal(origin) + " AND p._source = "
                                    + Sql.literal(search.searched()));
                        }));
        return "SELECT _source, _key, min(_number) AS _number FROM (" + pairs
                + ") pairs GROUP BY 1, 2 HAVING min(_number) = max(_number)";
    }

    private long dropOrphans() throws SQLException {
        long dropped = 0;
        for (TargetTable table : tables) {
            for (DeclaredReference reference : declared(table).references()) {
                dropped += Sql.execute(
                        connection,
                        "UPDATE " + expected(table) + " c SET _admitted = false WHERE _admitted AND "
                                + row("c.", reference.columns())
                                + " IS NOT NULL AND NOT EXISTS (SELECT FROM "
                                + expected(catalog.table(reference.table()).orElseThrow()) + " p WHERE p._admitted AND "
                                + row("p.", reference.key()) + " = " + row("c.", reference.columns()) + ")");
            }
        }
        return dropped;
    }

    private void keep(String name, String query) throws SQLException {
        Sql.run(connection, "CREATE TEMPORARY TABLE " + name + " ON COMMIT DROP AS " + query + "; ANALYZE " + name);
    }

    private String sent(TargetTable table) {
        return "pg_temp.sent" + tables.indexOf(table);
    }

    private String expected(TargetTable table) {
        return "pg_temp.model" + tables.indexOf(table);
    }

    private static DeclaredTable declared(TargetTable table) {
        return requireNonNull(table.declared());
    }

    private static String texts(TargetTable table, String row, List<String> columns) {
        return columns.stream()
                .map(column -> (table.incoming().slot(column) < 0 ? "NULL" : row + "." + Sql.quote(column)) + "::text")
                .collect(joining(", "));
    }

    private static String row(String prefix, List<String> columns) {
        return "(" + list(prefix, columns) + ")";
    }

    private static String list(String prefix, List<String> columns) {
        return columns.stream().map(column -> prefix + Sql.quote(column)).collect(joining(", "));
    }
}
