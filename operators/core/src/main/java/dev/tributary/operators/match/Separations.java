package dev.tributary.operators.match;

import dev.tributary.state.change.TableId;
import dev.tributary.state.rule.Rules;
import java.util.function.Predicate;

/** Reads the merges that people have rejected. What holds for a source also holds for those that are {@code like} it. */
record Separations(Rules rules) {

    static final String REASON = "a decision has kept it apart";

    boolean between(TableId one, TableId other) {
        return between(name -> names(name, one), name -> names(name, other));
    }

    boolean between(ProfiledColumn one, ProfiledColumn other) {
        return between(pin -> names(pin, one), pin -> names(pin, other));
    }

    /** Whether a column must stay out of a column of the model. */
    boolean between(ProfiledColumn column, String table, String declared) {
        return between(pin -> names(pin, column), pin -> pin.equals(Declarations.id(table) + "." + declared));
    }

    private boolean between(Predicate<String> one, Predicate<String> other) {
        return rules.separations().stream()
                .anyMatch(pair -> (one.test(pair.source()) && other.test(pair.other()))
                        || (one.test(pair.other()) && other.test(pair.source())));
    }

    private boolean names(String name, TableId table) {
        return name.equals(table.toString())
                || name.equals(rules.original(table).toString());
    }

    private boolean names(String pin, ProfiledColumn column) {
        return pin.equals(rules.original(column.table()) + "." + column.source().label())
                || Pins.column(pin, column.profile().schema()).orElse(-1) == column.index();
    }
}
