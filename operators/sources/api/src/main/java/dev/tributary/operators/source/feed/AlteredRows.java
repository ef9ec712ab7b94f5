package dev.tributary.operators.source.feed;

import com.google.common.base.CharMatcher;
import dev.tributary.state.change.Change;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.math.BigInteger;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rows that were written after an {@code ALTER TABLE}, to a table that has been dropped since. No scan can bring them, so the log
 * reader sends them in the columns of the table's last scan. One that does not fit those goes to quarantine.
 */
public final class AlteredRows {
    private static final Map<ColumnType, Integer> BITS =
            Map.of(ColumnType.SMALLINT, Short.SIZE, ColumnType.INTEGER, Integer.SIZE, ColumnType.BIGINT, Long.SIZE);
    private static final Pattern LIMITED = Pattern.compile("(?:character varying|numeric)\\((\\d+)[,\\d]*\\)");
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    private AlteredRows() {}

    /** Whether a column's earlier type holds a value of the wider integer, decimal or text that it has become. */
    public static boolean holds(ColumnType earlier, @Nullable String value) {
        Integer bits = BITS.get(earlier);
        if (value != null && bits != null) {
            return new BigInteger(value).bitLength() < bits;
        }
        Matcher limit = LIMITED.matcher(earlier.sql());
        if (value == null || !limit.matches()) {
            return true;
        }
        // A decimal has kept its scale, so its digits count as they are written.
        String counted =
                earlier.kind() == Kind.TEXT ? value : DIGITS.retainFrom(value).replaceFirst("^0+", "");
        return counted.codePointCount(0, counted.length()) <= Integer.parseInt(limit.group(1));
    }

    /** Takes the row's place. {@code raw} has its values as a JSON object. */
    public static Change.Rejected misfit(Change.Upsert row, String raw) {
        return new Change.Rejected(
                row.table(),
                row.scope(),
                row.key(),
                raw,
                "The row was written after an ALTER TABLE, and does not fit the columns that were loaded."
                        + " Its table was dropped before it could be read again.",
                row.origin());
    }
}
