package dev.tributary.operators.view.sql;

import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A source table that views can read.
 *
 * @param schemas those that its source has now, or else all that it has had
 * @param columns the columns of those schemas, by name
 * @param key columns whose values no two stored rows can share, which lets a join keep less; empty if there are none
 */
public record InputTable(TableId id, List<SourceSchema> schemas, Map<String, InputColumn> columns, List<String> key) {
    /**
     * The tables of the schemas that the sources have now, and of those that stored rows may have.
     *
     * @param databases the sources whose rows are stored by the very values of their key's columns
     */
    public static List<InputTable> of(List<SourceSchema> current, List<SourceSchema> stored, Set<String> databases) {
        Map<TableId, List<SourceSchema>> now = current.stream().collect(Collectors.groupingBy(SourceSchema::table));
        return Stream.concat(current.stream(), stored.stream())
                .collect(Collectors.groupingBy(SourceSchema::table, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(all -> of(all.getKey(), now.getOrDefault(all.getKey(), all.getValue()), all.getValue(), databases))
                .toList();
    }

    private static InputTable of(
            TableId id, List<SourceSchema> offered, List<SourceSchema> all, Set<String> databases) {
        Map<String, InputColumn> columns = new LinkedHashMap<>();
        List<List<String>> names = all.stream().map(InputColumn::namesIn).toList();
        for (SourceSchema schema : offered) {
            List<String> own = names.get(all.indexOf(schema));
            for (int i = 0; i < own.size(); i++) {
                if (!columns.containsKey(own.get(i))) {
                    columns.put(
                            own.get(i), column(id, own.get(i), schema.columns().get(i), offered, all, names));
                }
            }
        }
        List<String> key = keyOf(all.get(0));
        boolean unique = databases.contains(id.source())
                && all.stream().allMatch(schema -> keyOf(schema).equals(key))
                && key.stream()
                        .map(columns::get)
                        .allMatch(column -> column != null && column.elsewhere().isEmpty());
        return new InputTable(id, offered, columns, unique ? key : List.of());
    }

    /** The names of a schema's key, if equal values in SQL mean the same stored row. 1.0 and 1.00 would be two. */
    public static List<String> keyOf(SourceSchema schema) {
        List<String> names = InputColumn.namesIn(schema);
        List<SourceColumn> key = schema.allColumns().stream()
                .filter(column -> column.role() == SourceColumn.Role.KEY)
                .toList();
        boolean exact = key.stream()
                .allMatch(column -> schema.columns().contains(column)
                        && (column.type().kind() == Kind.INTEGER
                                || column.type().kind() == Kind.TEXT
                                || column.type().sql().equals("uuid")));
        return exact
                ? key.stream()
                        .map(column -> names.get(schema.columns().indexOf(column)))
                        .toList()
                : List.of();
    }

    /** A database's column has the type that it has now. An altered table is scanned again, so no row keeps the old one. */
    private static InputColumn column(
            TableId table,
            String name,
            SourceColumn column,
            List<SourceSchema> offered,
            List<SourceSchema> all,
            List<List<String>> names) {
        ColumnType type = column.type();
        Map<Long, Integer> elsewhere = new TreeMap<>();
        Map<TableId, String> lineages = lineages(name, all, names);
        for (int i = 0; i < all.size(); i++) {
            SourceSchema schema = all.get(i);
            int index = InputColumn.find(name, names.get(i));
            String lineage = lineages.getOrDefault(schema.sender(), "");
            int renamed = lineage.isEmpty()
                    ? -1
                    : schema.columns().stream()
                            .map(SourceColumn::lineage)
                            .toList()
                            .indexOf(lineage);
            if (renamed >= 0 && renamed != index) {
                elsewhere.put(schema.id(), renamed);
                index = renamed;
            }
            if (index >= 0 && (lineage.isEmpty() || offered.contains(schema))) {
                type = type.widen(schema.columns().get(index).type());
            }
        }
        // The padding of character(n) is no part of the value.
        return new InputColumn(table, name, type.sql().startsWith("character(") ? ColumnType.TEXT : type, elsewhere);
    }

    /** That of the column with this name, in the table or in each member of its fleet. The present schema counts first. */
    private static Map<TableId, String> lineages(String name, List<SourceSchema> all, List<List<String>> names) {
        Map<TableId, String> lineages = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            int index = names.get(i).indexOf(name);
            if (index >= 0) {
                lineages.putIfAbsent(
                        all.get(i).sender(), all.get(i).columns().get(index).lineage());
            }
        }
        return lineages;
    }

    /** The column as each of {@link #schemas} has it. */
    List<Origin> origins(InputColumn column) {
        List<Origin> origins = new ArrayList<>();
        for (SourceSchema schema : schemas) {
            Optional.of(column.indexIn(schema, InputColumn.namesIn(schema)))
                    .filter(index -> index >= 0)
                    .ifPresent(index ->
                            origins.add(new Origin(schema, schema.columns().get(index))));
        }
        return origins;
    }

    record Origin(SourceSchema schema, SourceColumn column) {}
}
