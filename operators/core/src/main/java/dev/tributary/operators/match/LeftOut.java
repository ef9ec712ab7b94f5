package dev.tributary.operators.match;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Rules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a model has no place for. It stays in the row store.
 *
 * @param tables whole source tables, other than those that only views read
 * @param columns of the other source tables, by table. A column that a rule reads is among them.
 */
public record LeftOut(List<String> tables, Map<String, List<String>> columns) {
    public static LeftOut of(Rules rules, Catalog catalog) {
        UnloadedTables unloaded = new UnloadedTables(
                rules, catalog.allMappings().map(Mapping::schema).toList(), catalog);
        List<String> tables = catalog.unloaded().stream()
                .map(Mapping::schema)
                .filter(schema -> !unloaded.contains(schema))
                .map(schema -> schema.table().toString())
                .distinct()
                .toList();
        SetMultimap<String, String> columns = LinkedHashMultimap.create();
        for (Decision decision : catalog.decisions()) {
            TargetTable table = catalog.table(decision.target()).orElseThrow();
            decision.columns().stream()
                    .filter(placed -> table.slot(placed.column()) < 0)
                    .forEach(placed -> columns.put(decision.table().toString(), placed.source()));
        }
        return new LeftOut(tables, new LinkedHashMap<>(Maps.transformValues(columns.asMap(), List::copyOf)));
    }

    /** A sentence for the tables, and one for each table's columns. */
    public List<String> describe() {
        Stream<String> whole = tables.isEmpty()
                ? Stream.empty()
                : Stream.of("The model leaves out " + (tables.size() == 1 ? "table " : "tables ")
                        + String.join(", ", tables) + ". The row store keeps the rows, so a pin can still load them.");
        return Stream.concat(
                        whole,
                        columns.entrySet().stream()
                                .map(each -> "Of " + each.getKey() + ", the model leaves out "
                                        + String.join(", ", each.getValue()) + "."))
                .toList();
    }
}
