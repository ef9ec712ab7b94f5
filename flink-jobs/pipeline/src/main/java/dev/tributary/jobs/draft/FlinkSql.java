package dev.tributary.jobs.draft;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Pattern;

/** Quotes what a source calls its tables, columns and values, so that none of it can act as SQL. */
final class FlinkSql {
    private static final Pattern HIDDEN = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private FlinkSql() {}

    static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** A value with a line break or another hidden character is spelled with Unicode escapes, so that it survives pasting. */
    static String literal(String value) {
        String quoted = "'" + value.replace("'", "''") + "'";
        if (isVisible(value)) {
            return quoted;
        }
        return "U&"
                + quoted.chars()
                        .mapToObj(unit -> String.valueOf((char) unit))
                        .map(unit -> isVisible(unit) && !unit.equals("\\")
                                ? unit
                                : String.format(Locale.ROOT, "\\%04x", (int) unit.charAt(0)))
                        .collect(joining());
    }

    private static boolean isVisible(String text) {
        return !HIDDEN.matcher(text).find();
    }
}
