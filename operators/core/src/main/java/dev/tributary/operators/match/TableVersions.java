package dev.tributary.operators.match;

import com.google.common.collect.Lists;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.rule.ColumnRule;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The schemas that one source table has had or is about to have, oldest first. */
record TableVersions(List<SourceSchema> schemas) {
    /**
     * By the index of each pinned column of a schema, the rule that pins it.
     *
     * @param held for a rule and one of its pins, the lineages that it holds already
     */
    Map<Integer, ColumnRule> pins(
            List<ColumnRule> rules, SourceSchema schema, BiFunction<ColumnRule, String, Set<String>> held) {
        Map<Integer, ColumnRule> pins = new TreeMap<>();
        Set<String> filled = new HashSet<>();
        rules.stream()
                .flatMap(rule -> rule.from().stream().map(pin -> Map.entry(pin, rule)))
                .sorted(Comparator.comparingInt(pin -> -Pins.exactness(pin.getKey())))
                .forEachOrdered(pin -> pinned(pin.getKey(), schema, held.apply(pin.getValue(), pin.getKey()))
                        .ifPresent(index -> {
                            if (!pins.containsKey(index)
                                    && filled.add(pin.getValue().name())) {
                                pins.put(index, pin.getValue());
                            }
                        }));
        return pins;
    }

    /**
     * The index of the column that a pin is about. It stays with its column through renames: that is the one which
     * it holds already or, failing that, the last to have had the name.
     *
     * @param held the lineages that the pin's warehouse column has taken from this table by a pin
     */
    private OptionalInt pinned(String pin, SourceSchema schema, Set<String> held) {
        OptionalInt named = Pins.column(pin, schema);
        List<String> bearers = Lists.reverse(schemas).stream()
                .flatMap(each -> Pins.column(pin, each).stream()
                        .mapToObj(index -> each.columns().get(index).lineage()))
                .filter(lineage -> !lineage.isEmpty())
                .toList();
        if (bearers.isEmpty()) {
            return named;
        }
        List<String> present = lineages(schema);
        String meant = bearers.stream().filter(held::contains).findFirst().orElse(bearers.get(0));
        if (present.contains(meant)) {
            return OptionalInt.of(present.indexOf(meant));
        }
        // A column that was dropped and added again is the same one, unless the two have stood side by side.
        return named.stream()
                .filter(index -> schemas.stream()
                        .noneMatch(each -> lineages(each).containsAll(List.of(meant, present.get(index)))))
                .findFirst();
    }

    private static List<String> lineages(SourceSchema schema) {
        return schema.columns().stream().map(SourceColumn::lineage).toList();
    }
}
