package dev.tributary.state.rule;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table of the model, as its DDL and {@code generate} declare it.
 *
 * @param comment empty if it has none
 * @param keys the columns of its primary key and of each unique constraint
 * @param sought the columns that a {@link DeclaredColumn.Lookup} of any table reads here. The model need not have them.
 * @param captures by source, the names of the columns that it captures from the names of its files or schemas
 */
public record DeclaredTable(
        String name,
        String comment,
        List<DeclaredColumn> columns,
        List<List<String>> keys,
        List<DeclaredReference> references,
        List<String> sought,
        Map<String, List<String>> captures) {
    public DeclaredTable {
        columns = List.copyOf(columns);
        keys = List.copyOf(keys);
        references = List.copyOf(references);
        sought = List.copyOf(sought);
        captures = Map.copyOf(captures);
    }

    public Optional<DeclaredColumn> column(String column) {
        return columns.stream().filter(each -> each.name().equals(column)).findFirst();
    }

    public List<String> columnNames() {
        return columns.stream().map(DeclaredColumn::name).toList();
    }

    public Optional<DeclaredColumn> generated() {
        return columns.stream().filter(DeclaredColumn::generated).findFirst();
    }

    public boolean isKey(String column) {
        return keys.stream().anyMatch(key -> key.contains(column));
    }

    /** The first foreign key that a column is part of. */
    public Optional<DeclaredReference> referenceOf(String column) {
        return references.stream()
                .filter(each -> each.columns().contains(column))
                .findFirst();
    }
}
