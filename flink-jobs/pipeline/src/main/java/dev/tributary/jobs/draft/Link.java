package dev.tributary.jobs.draft;

import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Locale;

/**
 * A column whose values name rows of another table, by that table's column {@code key}.
 *
 * @param declared whether it is a foreign key of the source, and not one that names and values suggest
 */
record Link(SampledTable table, SampledColumn column, SampledTable target, SampledColumn key, boolean declared) {
    /** Whether the source sees to it that a value names at most one row. */
    boolean isSingle() {
        return declared || target.key().equals(List.of(key));
    }

    /** A column at either end, as a join compares it. */
    String compared(String sql) {
        return ignoresCase() ? "lower(" + sql + ")" : sql;
    }

    /**
     * MySQL takes {@code dog} for a reference to {@code DOG}, and Flink does not. If a source that minds case later gains both,
     * a view with a key sends the doubled rows to quarantine. One without would repeat them, so there the sample must show the need.
     */
    private boolean ignoresCase() {
        return declared
                && key.kind() == Kind.TEXT
                && column.kind() == Kind.TEXT
                && key.distinct().stream()
                                .map(value -> value.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        == key.distinct().size()
                && (!table.key().isEmpty()
                        || (target.isWhole() && !key.distinct().containsAll(column.distinct())));
    }
}
