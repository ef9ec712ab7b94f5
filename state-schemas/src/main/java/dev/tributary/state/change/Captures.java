package dev.tributary.state.change;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What tells one member of a fleet from the others: the texts that a pattern such as {@code {clinic}.*} has captured from its
 * name. The text form, such as {@code {clinic=east}}, ends the member's {@link TableId}, starts its rows' keys and is their
 * {@code _file}, so it is fixed for good.
 *
 * @param values by the name of each capture, in the pattern's order
 */
public record Captures(Map<String, String> values) {
    public static final Captures NONE = new Captures(Map.of());

    /** What a capture may be called. */
    public static final String NAME = "\\p{L}[\\p{L}\\p{N}_]*";

    private static final String ENTRY = NAME + "=[^{},=]+";
    private static final Pattern AT_END = Pattern.compile("\\{(" + ENTRY + "(?:," + ENTRY + ")*)}\\z");
    private static final Pattern RESERVED = Pattern.compile("[%{},=]");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

    public Captures {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** The captures with which a text ends, or {@link #NONE}. */
    public static Captures ending(String text) {
        Matcher found = text.endsWith("}") ? AT_END.matcher(text) : null;
        if (found == null || !found.find()) {
            return NONE;
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (String entry : Splitter.on(',').split(found.group(1))) {
            int equals = entry.indexOf('=');
            values.put(entry.substring(0, equals), unescape(entry.substring(equals + 1)));
        }
        Captures captures = new Captures(values);
        return text.endsWith(captures.toString()) ? captures : NONE;
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    private static String escape(String value) {
        return RESERVED.matcher(value)
                .replaceAll(reserved -> String.format(
                        Locale.ROOT, "%%%02X", (int) reserved.group().charAt(0)));
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    /** Empty for {@link #NONE}. */
    @Override
    public String toString() {
        return isEmpty()
                ? ""
                : values.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + escape(entry.getValue()))
                        .collect(joining(",", "{", "}"));
    }
}
