package dev.tributary.jobs.draft;

import java.util.List;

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
}
