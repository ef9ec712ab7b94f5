package dev.tributary.operators.source;

import com.google.common.base.CharMatcher;
import dev.tributary.state.change.Captures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One entry of {@code tables}, in which {@code *} stands for any text and {@code {name}} captures some. */
public final class TablePattern {

    private static final Pattern CAPTURE = Pattern.compile("\\{(" + Captures.NAME + ")}");
    private static final Pattern TOKEN = Pattern.compile(CAPTURE + "|.", Pattern.DOTALL);
    private static final CharMatcher FILLER = CharMatcher.anyOf("-_ ");

    /** Joins a schema and a name. Neither can hold it, so it keeps a star from reaching across the two. */
    private static final char BETWEEN = '\0';

    private final String text;
    private final boolean qualified;
    private final List<String> captures = new ArrayList<>();
    private final Pattern regex;

    /**
     * A table's name without what was captured from it.
     *
     * @param schema empty if the captures stand for all of it
     */
    record Match(String schema, String name, Captures captures) {}

    TablePattern(String text, UnaryOperator<String> fold) {
        this.text = text;
        this.qualified = text.contains(".");
        StringBuilder expression = new StringBuilder(qualified ? "\\x00?" : "[^\\x00]*\\x00");
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group(1) != null) {
                captures.add(token.group(1));
                expression.append("([^\\x00]+?)");
            } else {
                expression.append(
                        switch (token.group()) {
                            case "*" -> "[^\\x00]*";
                            case "." -> "[.\\x00]";
                            default -> Pattern.quote(fold.apply(token.group()));
                        });
            }
        }
        this.regex = Pattern.compile(expression.toString());
    }

    /** As the file has it. */
    public String text() {
        return text;
    }

    /** The same pattern with a star for each capture. It matches at least the same tables. */
    public String glob() {
        return CAPTURE.matcher(text).replaceAll("*");
    }

    /** A pattern without a dot is about the default schema. */
    public boolean matches(CatalogName table) {
        return (qualified || table.local()) && matchesInAnySchema(table);
    }

    boolean matchesInAnySchema(CatalogName table) {
        return regex.matcher(subject(table)).matches();
    }

    /** Of two patterns that match a table, the greater spells out more of its schema, or else more of its name. */
    static Comparator<TablePattern> exactnessFor(CatalogName table) {
        return Comparator.<TablePattern>comparingInt(pattern -> pattern.qualified
                        ? literals(pattern.schemaPart())
                        : table.schema().length())
                .thenComparingInt(pattern -> literals(pattern.text.substring(pattern.text.indexOf('.') + 1)));
    }

    List<String> captures() {
        return captures;
    }

    /** Empty unless the pattern matches and captures something. */
    Optional<Match> capture(CatalogName table) {
        String subject = subject(table);
        Matcher found = regex.matcher(subject);
        if (captures.isEmpty() || !found.matches()) {
            return Optional.empty();
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < captures.size(); i++) {
            values.put(captures.get(i), found.group(i + 1));
        }
        int between = subject.indexOf(BETWEEN);
        boolean inSchema = found.start(1) < between;
        boolean keepsSchema = inSchema ? schemaPart().contains("*") : !table.local();
        return Optional.of(new Match(
                keepsSchema ? remainder(found, subject, 0, between) : "",
                remainder(found, subject, between + 1, subject.length()),
                new Captures(values)));
    }

    /** A stretch of the subject less its captures: {@code orders_2024_eu} gives {@code orders_eu}. */
    private static String remainder(Matcher found, String subject, int start, int end) {
        List<String> pieces = new ArrayList<>();
        int from = start;
        for (int group = 1; group <= found.groupCount(); group++) {
            if (found.start(group) >= start && found.end(group) <= end) {
                pieces.add(subject.substring(from, found.start(group)));
                from = found.end(group);
            }
        }
        pieces.add(subject.substring(from, end));
        return pieces.size() == 1
                ? pieces.get(0)
                : pieces.stream()
                        .map(FILLER::trimFrom)
                        .filter(piece -> !piece.isEmpty())
                        .collect(Collectors.joining("_"));
    }

    private static String subject(CatalogName table) {
        return table.schema() + BETWEEN + table.name();
    }

    private String schemaPart() {
        return text.substring(0, text.indexOf('.'));
    }

    private static int literals(String pattern) {
        return CAPTURE.matcher(pattern).replaceAll("").replace("*", "").length();
    }
}
