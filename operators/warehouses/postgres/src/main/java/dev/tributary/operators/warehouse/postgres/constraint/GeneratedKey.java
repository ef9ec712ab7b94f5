package dev.tributary.operators.warehouse.postgres.constraint;

import com.google.common.collect.Maps;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table's generated column, as SQL for a row {@code r} of {@code tributary.incoming}.
 *
 * @param identity the hash of what a row's number stands for
 * @param sourceRows the stored table whose rows give the numbers their names: this one, or that of its entities' rows
 * @param sourceIdentity the same as {@code identity}, for a row of that table
 * @param names the labels by which foreign keys find the number of such a row. NULL stands for none.
 */
record GeneratedKey(String identity, String sourceRows, String sourceIdentity, List<String> names) {
    static GeneratedKey of(String pipeline, Catalog catalog, TargetTable table, DeclaredColumn column) {
        CellSql cells = new CellSql(table.incoming().contributors().orElse(table.incoming()));
        List<String> names = catalog.tables().stream()
                .flatMap(other -> Stream.ofNullable(other.declared())
                        .flatMap(declared -> declared.columns().stream())
                        .filter(each ->
                                each.lookup() != null && each.lookup().table().equals(table.name()))
                        .flatMap(each -> NumberSearch.of(catalog, other, each).values().stream()))
                .flatMap(List::stream)
                .map(search -> "CASE WHEN r.source = " + Sql.literal(search.searched()) + " AND "
                        + cells.text(search.key()) + " IS NOT NULL THEN "
                        + name(
                                pipeline,
                                table.name(),
                                search,
                                cells.canonical(search.key()),
                                search.agreeing().stream().map(cells::spelled))
                        + " END")
                .distinct()
                .sorted()
                .toList();
        if (table.grouping().consolidation() != null) {
            return new GeneratedKey(
                    entity("r.source", "r.key"), table.sourceRows(), entity("r.cells[1]", "r.cells[2]"), names);
        }
        String value = cells.text(column.name());
        Map<String, String> scopes = Maps.transformValues(
                NumberSearch.scopes(catalog, table),
                scope -> CellSql.array(scope.stream().map(cells::spelled), "text") + "::text");
        String identity = "CASE WHEN " + value + " IS NULL THEN "
                + CellSql.label(List.of("row"), Stream.of("r.source", "r.key")) + " ELSE "
                + CellSql.label(List.of("value"), Stream.of("r.source", value, CellSql.bySource(scopes, "NULL")))
                + " END";
        return new GeneratedKey(identity, table.name(), identity, names);
    }

    /** If a table has a generated column, a query of the identity of its row with {@code e.source} and {@code e.key}. */
    static Optional<String> identityOf(String pipeline, Catalog catalog, TargetTable table) {
        return Optional.ofNullable(table.declared())
                .flatMap(DeclaredTable::generated)
                .map(column -> table.grouping().consolidation() != null
                        ? "SELECT " + entity("e.source", "e.key")
                        : "SELECT " + of(pipeline, catalog, table, column).identity()
                                + " FROM tributary.incoming r WHERE (r.pipeline, r.table_name, r.source, r.key) = ("
                                + Sql.literal(pipeline) + ", " + Sql.literal(table.name()) + ", e.source, e.key)");
    }

    /** An entity's source ends in its table's name, which may change. */
    private static String entity(String source, String key) {
        return CellSql.label(List.of("entity"), Stream.of("split_part(" + source + ", '.', 1)", key));
    }

    /** The label under which a search finds a value. */
    static String name(String pipeline, String table, NumberSearch search, String value, Stream<String> within) {
        return CellSql.label(
                List.of(pipeline, table, search.searched(), search.key(), String.join(",", search.agreeing())),
                Stream.concat(Stream.of(value), within));
    }
}
