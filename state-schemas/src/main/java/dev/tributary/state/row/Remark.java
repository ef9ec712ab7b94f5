package dev.tributary.state.row;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Something about one value of a row that {@code status} counts.
 *
 * @param column the warehouse column
 * @param code the value that the column's {@code values} lacks; null for a zero date, and if it is not to be shown
 */
public record Remark(String column, Type type, @Nullable String code) {
    public static final Comparator<Remark> ORDER = Comparator.comparing(Remark::column)
            .thenComparing(Remark::type)
            .thenComparing(Remark::code, Comparator.nullsLast(Comparator.naturalOrder()));

    /** What was found, and what was done about it. The names are stored. */
    public enum Type {
        ZERO_DATE,
        UNMAPPED_KEPT,
        UNMAPPED_NULL,
        UNMAPPED_CONSTANT,
        UNMAPPED_QUARANTINED,
        /** The row is of a table that is not loaded. The code is its file, of which the warehouse has no other trace. */
        UNLOADED_FILE
    }

    public Remark withoutCode() {
        return new Remark(column, type, null);
    }
}
