package dev.tributary.operators.expression;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The logical shape of a condition, down to the comparisons of a column with constants. */
public sealed interface Proposition {
    /** Holds if {@code all} its parts do, or otherwise if any does. */
    record Junction(boolean all, List<Proposition> parts) implements Proposition {}

    record Not(Proposition part) implements Proposition {}

    /** A column by itself, as in {@code not opt_out}. */
    record Flag(String column) implements Proposition {}

    /** A column against expressions that name no column. Only {@code IN} has several, and the tests for NULL have none. */
    record Comparison(String column, Operator operator, List<String> constants) implements Proposition {}

    /**
     * Any other part, as it was written.
     *
     * @param meaning the same in simpler terms, if it can be put so
     */
    record Written(String text, @Nullable Proposition meaning) implements Proposition {}

    /** The operators of a {@link Comparison}. */
    enum Operator {
        IN("IN"),
        NOT_IN("NOT IN"),
        LESS("<"),
        AT_LEAST(">="),
        GREATER(">"),
        AT_MOST("<="),
        IS_NULL("IS NULL"),
        IS_NOT_NULL("IS NOT NULL");

        private final String sql;

        Operator(String sql) {
            this.sql = sql;
        }

        public String sql() {
            return sql;
        }

        /** The one that is true exactly where this one is false. They are declared in such pairs. */
        public Operator negated() {
            return values()[List.of(values()).indexOf(this) ^ 1];
        }
    }

    static Proposition parse(String text) throws BadExpression {
        return PropositionParser.parse(new SanitizedExpression(text).tokens());
    }

    /** The condition as a {@link Formula} takes it. A flag that {@code isNumber} is true unless it is 0, as in MySQL. */
    default String text(Predicate<String> isNumber) {
        if (this instanceof Junction junction) {
            return junction.parts().stream()
                    .map(part -> part.text(isNumber))
                    .collect(joining(junction.all() ? " and " : " or ", "(", ")"));
        }
        if (this instanceof Not not) {
            return "not " + not.part().text(isNumber);
        }
        if (this instanceof Flag flag) {
            return '"' + flag.column().replace("\"", "\"\"") + '"' + (isNumber.test(flag.column()) ? " <> 0" : "");
        }
        return ((Written) this).text();
    }
}
