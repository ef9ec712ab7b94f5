package dev.tributary.operators.filter;

import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.value.Kind;

/**
 * How a database's SQL compares a column with constants, such that the answer is that of a {@link RowTest}: text by its
 * bytes in UTF-8, whatever its collation, and zoned times as instants.
 */
public interface ComparisonSyntax {
    /** The column as it is compared, which is NULL exactly if the value is. */
    String operand(SourceColumn column);

    /**
     * A constant for a column of this kind.
     *
     * @param value in canonical notation: a plain number, {@code t} or {@code f}, a timestamp in UTC or of no zone, or for
     *     text the hexadecimal digits of its UTF-8
     */
    String constant(Kind kind, String value);

    /** Lets every row pass where the server cannot make this test of text. */
    default String guard(String test) {
        return test;
    }
}
