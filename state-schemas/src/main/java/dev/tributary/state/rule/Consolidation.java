package dev.tributary.state.rule;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reduces rows that agree in some columns to one.
 *
 * @param columns those that must agree, of which a NULL never does; none for all, NULLs included. A linked
 *     table has none: see {@link Linking#matchOn}.
 * @param wholeRows whether the first row is taken as it is ({@code dedupe}), or the first value of each column ({@code match-on})
 * @param priority every source, the most trusted first
 * @param priorityByColumn the same, for the columns that have an order of their own
 * @param hashedStandIns what the stand-ins for no value become under a mask; empty if no source has one
 * @param linking null unless the table has {@code link}
 */
public record Consolidation(
        List<String> columns,
        boolean wholeRows,
        List<String> priority,
        Map<String, List<String>> priorityByColumn,
        List<String> hashedStandIns,
        @Nullable Linking linking) {
    public Consolidation(
            List<String> columns,
            boolean wholeRows,
            List<String> priority,
            Map<String, List<String>> priorityByColumn) {
        this(columns, wholeRows, priority, priorityByColumn, List.of(), null);
    }

    public Consolidation {
        columns = List.copyOf(columns);
        priority = List.copyOf(priority);
        priorityByColumn = Map.copyOf(priorityByColumn);
        hashedStandIns = hashedStandIns == null ? List.of() : List.copyOf(hashedStandIns);
    }

    public Consolidation withHashedStandIns(List<String> hashes) {
        return new Consolidation(columns, wholeRows, priority, priorityByColumn, hashes, linking);
    }

    public Consolidation withLinking(@Nullable Linking other) {
        return new Consolidation(columns, wholeRows, priority, priorityByColumn, hashedStandIns, other);
    }

    /** The columns of {@code match-on} or {@code dedupe}, also where that stands beside {@code link}. */
    public List<String> matched() {
        return linking == null ? columns : linking.matchOn();
    }

    public List<String> priorityOf(String column) {
        return priorityByColumn.getOrDefault(column, priority);
    }
}
