package dev.tributary.operators.settings;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.tributary.state.serializer.Json;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Writes text so that a {@link SettingsFile} reads it back unchanged. */
public final class YamlText {

    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i)(null|true|false)$)[A-Za-z_][\\w.-]*|-?\\d+([./]\\d+)*");
    /** What YAML would take for a line's end, or a terminal act on, beyond what JSON escapes. */
    private static final CharMatcher HIDDEN = CharMatcher.inRange('\u007f', '\u009f')
            .or(CharMatcher.inRange('\u2028', '\u202e'))
            .or(CharMatcher.inRange('\u2066', '\u2069'))
            .or(CharMatcher.anyOf("\ufeff\ufffe\uffff"));

    private YamlText() {}

    /** A JSON string is also a YAML one. */
    public static String scalar(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        return Json.write(text)
                .chars()
                .mapToObj(c ->
                        HIDDEN.matches((char) c) ? String.format(Locale.ROOT, "\\u%04x", c) : String.valueOf((char) c))
                .collect(joining());
    }

    /** The text as it can stand in one line of a YAML comment. */
    public static String comment(String text) {
        return HIDDEN.or(CharMatcher.javaIsoControl()).replaceFrom(text, '?');
    }

    /** A value. Unlike a key, it could be taken for a variable. */
    public static String value(String text) {
        return scalar(literal(text));
    }

    /** The text with nothing that the file would read as a variable. */
    public static String literal(String text) {
        return text.replace("${", "$${");
    }

    public static String list(Collection<String> items) {
        return items.stream().map(YamlText::value).collect(joining(", ", "[", "]"));
    }

    public static <V> String mapping(Map<String, V> entries, Function<V, String> write) {
        return entries.entrySet().stream()
                .map(entry -> scalar(entry.getKey()) + ": " + write.apply(entry.getValue()))
                .collect(joining(", ", "{", "}"));
    }
}
