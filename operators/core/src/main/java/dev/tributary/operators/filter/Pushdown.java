package dev.tributary.operators.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tributary.operators.expression.BadExpression;
import dev.tributary.operators.expression.Formula;
import dev.tributary.operators.expression.Proposition;
import dev.tributary.operators.expression.Proposition.Operator;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.value.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts a condition into SQL that every passing row meets. A part that the database might answer differently is left out,
 * so the SQL may let more rows through, and never fewer. None of the user's text is in it: only the catalog's names, and
 * the constants' values as they have been worked out here.
 */
public final class Pushdown {
    private static final String ANY_ROW = "TRUE";
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");
    private static final Pattern TIME =
            Pattern.compile("([1-9]\\d{3}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6})?)(?:\\+00)?");
    private static final Pattern QUOTED_DAY = Pattern.compile("'\\d{4}-\\d\\d-\\d\\d'");

    private final List<SourceColumn> columns;
    private final ZoneId zone;
    private final ComparisonSyntax syntax;
    private final List<String> leftOut = new ArrayList<>();
    private final String sql;

    Pushdown(Proposition condition, List<SourceColumn> columns, ZoneId zone, ComparisonSyntax syntax) {
        this.columns = columns;
        this.zone = zone;
        this.syntax = syntax;
        this.sql = sql(condition, true).orElse(ANY_ROW);
    }

    /** A condition that {@code AND} can be put beside. */
    public String sql() {
        return sql;
    }

    /** The parts that only the reader tests, as they were written. */
    public List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    /** SQL that is true if the part has this value. A part that is NULL has neither. */
    private Optional<String> sql(Proposition part, boolean value) {
        if (part instanceof Proposition.Not not) {
            return sql(not.part(), !value);
        }
        if (part instanceof Proposition.Comparison comparison) {
            return sql(comparison, value);
        }
        if (part instanceof Proposition.Junction junction) {
            List<Optional<String>> parts =
                    junction.parts().stream().map(each -> sql(each, value)).toList();
            boolean all = junction.all() == value;
            return parts.stream().anyMatch(Optional::isPresent)
                            && (all || parts.stream().allMatch(Optional::isPresent))
                    ? Optional.of(
                            parts.stream().flatMap(Optional::stream).collect(joining(all ? " AND " : " OR ", "(", ")")))
                    : Optional.empty();
        }
        Optional<String> found = meaning(part).filter(this::isExact).flatMap(meaning -> sql(meaning, value));
        if (found.isEmpty()) {
            leftOut.add(part.text(column -> false));
        }
        return found;
    }

    private Optional<String> sql(Proposition.Comparison comparison, boolean value) {
        SourceColumn column = RowTest.find(columns, comparison.column()).orElse(null);
        if (column == null) {
            return Optional.empty();
        }
        Operator operator =
                value ? comparison.operator() : comparison.operator().negated();
        Kind kind =
                column.type().sql().equals("uuid") ? Kind.TEXT : column.type().kind();
        List<String> constants = comparison.constants().stream()
                .flatMap(constant -> value(column, kind, constant).stream())
                .map(constant -> syntax.constant(kind, constant))
                .toList();
        String test = syntax.operand(column) + " " + operator.sql()
                + (constants.isEmpty() ? "" : " (" + String.join(", ", constants) + ")");
        return constants.size() < comparison.constants().size()
                ? Optional.empty()
                : Optional.of(kind == Kind.TEXT ? syntax.guard(test) : test);
    }

    /** Half of a meaning says nothing: {@code x is distinct from null} does not hold wherever x is NULL. */
    private boolean isExact(Proposition meaning) {
        return sql(meaning, true).isPresent() && sql(meaning, false).isPresent();
    }

    private Optional<Proposition> meaning(Proposition part) {
        if (part instanceof Proposition.Flag flag) {
            return RowTest.find(columns, flag.column())
                    .map(column -> new Proposition.Comparison(
                            flag.column(),
                            Operator.NOT_IN,
                            List.of(column.type().kind().isNumeric() ? "0" : "false")));
        }
        return Optional.ofNullable(((Proposition.Written) part).meaning());
    }

    /** A constant as {@link ComparisonSyntax#constant} takes it; empty if the database may compare it in another way. */
    private Optional<String> value(SourceColumn column, Kind kind, String constant) {
        try {
            Formula formula = new Formula(constant, Map.of(), zone);
            Kind given = formula.type().kind();
            Optional<String> value = Optional.ofNullable(formula.evaluate(List.of()));
            return switch (kind) {
                case BOOLEAN -> value.filter(any -> given == kind);
                case INTEGER, DECIMAL ->
                    value.filter(NUMBER.asMatchPredicate())
                            .filter(any -> given == Kind.INTEGER || given == Kind.DECIMAL);
                // From the surrogates up, UTF-8 and UTF-16 differ in their order. A cast trims a bpchar of no length.
                case TEXT ->
                    value.filter(text -> given == kind
                                    && !column.type().sql().equals("bpchar")
                                    && text.chars().allMatch(unit -> unit < Character.MIN_SURROGATE))
                            .map(text -> HexFormat.of().formatHex(text.getBytes(UTF_8)));
                case DATE, TIMESTAMP, TIMESTAMPTZ -> time(kind, given, constant);
                case FLOAT, OTHER, UNKNOWN -> Optional.empty();
            };
        } catch (BadExpression e) {
            return Optional.empty();
        }
    }

    private Optional<String> time(Kind kind, Kind given, String constant) throws BadExpression {
        boolean zoned = kind == Kind.TIMESTAMPTZ;
        boolean fits = given == Kind.TEXT
                ? !zoned && QUOTED_DAY.matcher(constant).matches()
                : given.isTemporal() && (zoned || given != Kind.TIMESTAMPTZ);
        if (!fits) {
            return Optional.empty();
        }
        // The cast rounds a time that has more than six decimals.
        String cast = "cast(" + constant + " as timestamp" + (zoned ? "tz)" : ")");
        return Optional.ofNullable(new Formula(cast, Map.of(), zone).evaluate(List.of()))
                .filter(any -> !constant.matches("(?s).*\\.\\d{7}.*"))
                .map(TIME::matcher)
                .filter(Matcher::matches)
                .map(time -> time.group(1));
    }
}
