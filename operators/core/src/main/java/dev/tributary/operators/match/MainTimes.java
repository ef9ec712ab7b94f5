package dev.tributary.operators.match;

import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the columns that say when a table's events took place: those called just a date or a start or, if there are
 * none, the only time that is no birth, death, end or bookkeeping.
 */
final class MainTimes {
    private static final Set<String> PLAIN = Set.of("date", "time", "start");
    private static final Set<String> ASIDE =
            Set.of("created at", "updated at", "deleted at", "end", "birth date", "death date", "discharge date");

    private final Glossary glossary;
    private final List<ProfiledColumn> main;

    MainTimes(List<ProfiledColumn> columns, Glossary glossary) {
        this.glossary = glossary;
        List<ProfiledColumn> events = columns.stream()
                .filter(column -> time(column)
                        && terms(column).stream()
                                .noneMatch(term ->
                                        term.concepts().stream().anyMatch(concept -> ASIDE.contains(concept.name()))))
                .toList();
        main = events.size() == 1 ? events : events.stream().filter(this::plain).toList();
    }

    /** Empty unless it holds times. */
    Optional<ColumnTerms.Role> role(ProfiledColumn column) {
        if (!time(column)) {
            return Optional.empty();
        }
        return Optional.of(
                main.stream().anyMatch(each -> each.index() == column.index())
                        ? ColumnTerms.Role.MAIN_TIME
                        : ColumnTerms.Role.OTHER_TIME);
    }

    /** Where no values tell the type, the name does. */
    private boolean time(ProfiledColumn column) {
        if (column.values().present() > 0 || (column.kind() != Kind.TEXT && column.kind() != Kind.UNKNOWN)) {
            return column.kind().isTemporal();
        }
        List<Term> terms = terms(column);
        return !terms.isEmpty() && terms.get(terms.size() - 1).isA("time");
    }

    private boolean plain(ProfiledColumn column) {
        List<Term> title = glossary.title(column.table());
        return terms(column).stream().allMatch(term -> PLAIN.contains(term.sense()) || term.among(title) > 0);
    }

    private List<Term> terms(ProfiledColumn column) {
        return glossary.name(column.name().words());
    }
}
