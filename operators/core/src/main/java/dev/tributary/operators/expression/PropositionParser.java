package dev.tributary.operators.expression;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.tributary.operators.expression.Proposition.Comparison;
import dev.tributary.operators.expression.Proposition.Junction;
import dev.tributary.operators.expression.Proposition.Not;
import dev.tributary.operators.expression.Proposition.Operator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Proposition} in an expression's tokens. What it does not recognize stays as it was written. */
final class PropositionParser {
    private static final Map<String, Operator> SIGNS = Map.of(
            "=",
            Operator.IN,
            "<>",
            Operator.NOT_IN,
            "!=",
            Operator.NOT_IN,
            "<",
            Operator.LESS,
            "<=",
            Operator.AT_MOST,
            ">",
            Operator.GREATER,
            ">=",
            Operator.AT_LEAST);

    /** These bind no tighter than a comparison, so an operand that has one is not all that the column is compared with. */
    private static final Set<String> LOOSE =
            Sets.union(SIGNS.keySet(), Set.of("is", "in", "between", "like", "ilike", "not", "and", "or", ","));

    /** A pattern of {@code like} that is a start in ASCII, whose last character has a successor other than a quote. */
    private static final Pattern PREFIX = Pattern.compile("'([ -~&&[^'%_\\\\]]*)([ -}&&[^&'%_\\\\]])%'");

    private PropositionParser() {}

    static Proposition parse(Tokens tokens) {
        if (tokens.isBracketed()) {
            return parse(tokens.slice(1, tokens.all().size() - 1));
        }
        for (String word : List.of("or", "and")) {
            List<Tokens> parts = tokens.split(word);
            if (parts.size() > 1) {
                return new Junction(
                        word.equals("and"),
                        parts.stream().map(PropositionParser::parse).toList());
            }
        }
        if (tokens.at(0).equals("not")) {
            return new Not(parse(tokens.from(1)));
        }
        String column = tokens.all().isEmpty()
                ? null
                : Iterables.getFirst(Formula.columnsOf(tokens.all().get(0)), null);
        if (column != null && tokens.all().size() == 1) {
            return new Proposition.Flag(column);
        }
        return new Proposition.Written(tokens.text(), column == null ? null : test(column, tokens.from(1)));
    }

    /** What follows a column's name. */
    private static @Nullable Proposition test(String column, Tokens rest) {
        String word = rest.at(0);
        if (SIGNS.containsKey(word)) {
            return compare(column, requireNonNull(SIGNS.get(word)), List.of(rest.from(1)));
        }
        return switch (word) {
            case "not" -> not(test(column, rest.from(1)));
            case "is" -> rest.at(1).equals("not") ? not(is(column, rest.from(2))) : is(column, rest.from(1));
            case "in" ->
                rest.from(1).isBracketed()
                        ? compare(
                                column,
                                Operator.IN,
                                rest.slice(2, rest.all().size() - 1).split(","))
                        : null;
            case "between" -> between(column, rest.from(1).split("and"));
            case "like" -> like(column, PREFIX.matcher(rest.from(1).text()));
            default -> null;
        };
    }

    /** These are never NULL. */
    private static @Nullable Proposition is(String column, Tokens rest) {
        Proposition known = new Comparison(column, Operator.IS_NOT_NULL, List.of());
        if (rest.at(0).equals("distinct") && rest.at(1).equals("from")) {
            return not(both(known, compare(column, Operator.IN, List.of(rest.from(2)))));
        }
        return switch (rest.text().toLowerCase(Locale.ROOT)) {
            case "null" -> new Not(known);
            case "true", "false" -> both(known, compare(column, Operator.IN, List.of(rest)));
            default -> null;
        };
    }

    private static @Nullable Proposition between(String column, List<Tokens> bounds) {
        return bounds.size() != 2
                ? null
                : both(
                        compare(column, Operator.AT_LEAST, bounds.subList(0, 1)),
                        compare(column, Operator.AT_MOST, bounds.subList(1, 2)));
    }

    private static @Nullable Proposition like(String column, Matcher prefix) {
        if (!prefix.matches()) {
            return null;
        }
        // As expressions, so that no date or number takes them for one of its own.
        String start = "concat('" + prefix.group(1);
        char last = prefix.group(2).charAt(0);
        return both(
                new Comparison(column, Operator.AT_LEAST, List.of(start + last + "', '')")),
                new Comparison(column, Operator.LESS, List.of(start + (char) (last + 1) + "', '')")));
    }

    private static @Nullable Proposition compare(String column, Operator operator, List<Tokens> operands) {
        boolean constant = operands.stream()
                .allMatch(operand -> !operand.hasAny(LOOSE)
                        && Formula.columnsOf(operand.text()).isEmpty());
        return constant
                ? new Comparison(
                        column, operator, operands.stream().map(Tokens::text).toList())
                : null;
    }

    private static @Nullable Proposition not(@Nullable Proposition part) {
        return part == null ? null : new Not(part);
    }

    private static @Nullable Proposition both(@Nullable Proposition first, @Nullable Proposition second) {
        return first == null || second == null ? null : new Junction(true, List.of(first, second));
    }
}
