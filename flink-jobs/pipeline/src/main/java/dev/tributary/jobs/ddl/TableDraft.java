package dev.tributary.jobs.ddl;

import dev.tributary.operators.settings.FileLine;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.value.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the statements so far have said of one table. */
final class TableDraft {
    final String name;
    final FileLine place;
    final Map<String, ColumnType> types = new LinkedHashMap<>();
    final Map<String, FileLine> columnPlaces = new HashMap<>();
    final Set<String> required = new HashSet<>();
    final Map<String, String> comments = new HashMap<>();
    final Map<List<String>, FileLine> keys = new LinkedHashMap<>();

    /** A reference to a primary key may have no {@code key} yet. */
    final Map<DeclaredReference, FileLine> references = new LinkedHashMap<>();

    List<String> primaryKey = List.of();
    String comment = "";

    TableDraft(String name, FileLine place) {
        this.name = name;
        this.place = place;
    }

    /** The table with these references, which are its own with their keys filled in. */
    DeclaredTable declare(List<DeclaredReference> resolved) {
        List<DeclaredColumn> columns = new ArrayList<>();
        types.forEach((column, type) -> columns.add(new DeclaredColumn(
                column,
                type,
                required.contains(column) || primaryKey.contains(column),
                comments.getOrDefault(column, ""),
                false,
                null)));
        List<List<String>> primaryFirst = keys.keySet().stream()
                .sorted(Comparator.comparing(key -> !key.equals(primaryKey)))
                .toList();
        return new DeclaredTable(name, comment, columns, primaryFirst, resolved, List.of(), Map.of());
    }
}
