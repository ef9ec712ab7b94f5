package dev.tributary.operators.source.mysql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.tributary.operators.source.PostgresText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** PostgreSQL's text for MySQL's values. The scan and the log both end here, so they spell a value alike. */
final class Spelling {
    private static final int HAS_SRID = 0x20000000;

    private Spelling() {}

    /** Adding zero takes the sign off a negative one. */
    static String real(float value) {
        return PostgresText.of(value + 0f);
    }

    static String doublePrecision(double value) {
        return PostgresText.of(value + 0d);
    }

    static String bits(long value, int length) {
        if (length == 1) {
            return value == 0 ? "f" : "t";
        }
        return Strings.padStart(Long.toBinaryString(value), length, '0');
    }

    /** A DATETIME or a TIME, without the zeros that end its fraction. */
    static String time(String text) {
        if (text.indexOf('.') < 0) {
            return text;
        }
        return CharMatcher.is('.').trimTrailingFrom(CharMatcher.is('0').trimTrailingFrom(text));
    }

    /** A TIMESTAMP, given in UTC. The zero date is in no zone, and stays as MySQL writes it. */
    static String instant(String text) {
        return time(text) + (text.startsWith("0000") ? "" : "+00");
    }

    /** MySQL stores an SRID and then little-endian WKB. PostGIS reads the SRID after the type, as EWKB. */
    static String geometry(byte[] stored) {
        if (stored.length < 9) {
            return PostgresText.of(stored);
        }
        ByteBuffer in = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
        int srid = in.getInt();
        if (srid == 0) {
            return PostgresText.of(Arrays.copyOfRange(stored, Integer.BYTES, stored.length));
        }
        ByteBuffer out = ByteBuffer.allocate(stored.length).order(ByteOrder.LITTLE_ENDIAN);
        return PostgresText.of(out.put(in.get())
                .putInt(in.getInt() | HAS_SRID)
                .putInt(srid)
                .put(in)
                .array());
    }

    /** MySQL prints a document as {@code jsonb} does, with keys in the same order, but for some numbers. */
    static String json(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            char first = text.charAt(at);
            int end = at + 1;
            if (first == '"') {
                while (text.charAt(end) != '"') {
                    end += text.charAt(end) == '\\' ? 2 : 1;
                }
                out.append(text, at, ++end);
            } else if (first == '-' || Character.isDigit(first)) {
                while (end < text.length() && "0123456789.e+-".indexOf(text.charAt(end)) >= 0) {
                    end++;
                }
                out.append(new BigDecimal(text.substring(at, end)).toPlainString());
            } else {
                out.append(first);
            }
            at = end;
        }
        return out.toString();
    }
}
