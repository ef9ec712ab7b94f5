package dev.tributary.operators.source;

import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.TableProfile;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A column whose values name rows of another table of its source, by that table's column {@code key}.
 *
 * @param within the further columns that a join must compare, each with its counterpart in the target: the captures of a
 *     fleet, and the rest of a key of several columns. Without them, a value may name the wrong row.
 */
public record ForeignKey(TableId table, String column, TableId target, String key, Map<String, String> within) {
    public ForeignKey {
        within = Collections.unmodifiableMap(new LinkedHashMap<>(within));
    }

    public ForeignKey(TableId table, String column, TableId target, String key) {
        this(table, column, target, key, Map.of());
    }

    /** A constraint as a catalog has it. Its tables may be members of fleets. */
    public record Declared(TableId table, List<String> columns, TableId target, List<String> keys) {}

    /**
     * One key for all the members of a fleet. If the members differ, the one that compares the least counts, since its values
     * may name the rows of any member.
     */
    public static List<ForeignKey> of(List<Declared> constraints) {
        Map<TableId, List<Declared>> byTable = constraints.stream().collect(Collectors.groupingBy(Declared::table));
        Map<ForeignKey, ForeignKey> keys = new LinkedHashMap<>();
        for (Declared constraint : constraints) {
            ForeignKey key = of(constraint, byTable.getOrDefault(constraint.table(), List.of()));
            keys.merge(
                    new ForeignKey(key.table, key.column, key.target, key.key),
                    key,
                    (first, later) -> later.within.size() < first.within.size() ? later : first);
        }
        return List.copyOf(keys.values());
    }

    /** Of several columns, the last that the table's other keys use least stands for the key: not a tenant's number. */
    private static ForeignKey of(Declared constraint, List<Declared> ofTable) {
        List<String> columns = constraint.columns();
        int lead = IntStream.range(0, columns.size())
                .boxed()
                .min(Comparator.<Integer>comparingLong(i -> ofTable.stream()
                                .filter(other -> other.columns().contains(columns.get(i)))
                                .count())
                        .thenComparing(Comparator.reverseOrder()))
                .orElseThrow();
        Map<String, String> within = new LinkedHashMap<>();
        constraint.table().captures().values().forEach((capture, value) -> {
            if (value.equals(constraint.target().captures().values().get(capture))) {
                within.put(capture, capture);
            }
        });
        IntStream.range(0, columns.size())
                .filter(i -> i != lead)
                .forEach(i -> within.put(columns.get(i), constraint.keys().get(i)));
        return new ForeignKey(
                constraint.table().whole(),
                columns.get(lead),
                constraint.target().whole(),
                constraint.keys().get(lead),
                within);
    }

    /** What one table's keys refer to. If a column has several, the first counts. */
    public static Collection<TableProfile.Referent> targets(List<ForeignKey> keys, TableId table) {
        return keys.stream()
                .filter(key -> key.table.equals(table))
                .collect(Collectors.toMap(
                        ForeignKey::column,
                        key -> new TableProfile.Referent(key.column, key.target, key.key),
                        (first, second) -> first))
                .values();
    }
}
