package dev.tributary.state.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Says what a row is like in too few bits to tell its values. Decisions files hold these marks, so they must never change. */
public final class RowMarks {
    private static final int MARKS = 64;
    private static final Pattern TIME_OF_DAY = Pattern.compile("(?<=^\\d{4}-\\d\\d-\\d\\d)[ T].*");
    private static final Pattern LAST_ZEROS = Pattern.compile("(\\.\\d*?)0+$");
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

    private RowMarks() {}

    /** A hashed column has another name here, so that a new mask does not look like a new value. */
    public static Map<String, Integer> of(LinkRow row, List<LinkColumn> columns) {
        Map<String, Integer> marks = new HashMap<>();
        for (LinkColumn column : columns) {
            String value = row.value(column.slot());
            String plain = value == null ? "" : plain(value);
            if (!plain.isEmpty()) {
                int hash = Hashing.murmur3_32_fixed().hashString(plain, UTF_8).asInt();
                marks.put(column.name() + (column.hashed() ? "#" : ""), Math.floorMod(hash, MARKS));
            }
        }
        return marks;
    }

    /** One text for a value as a source spells it and as the warehouse does. */
    private static String plain(String value) {
        String day = TIME_OF_DAY.matcher(value).replaceFirst("");
        String number = LAST_ZEROS.matcher(day).replaceFirst("$1");
        return PUNCTUATION.matcher(number).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
