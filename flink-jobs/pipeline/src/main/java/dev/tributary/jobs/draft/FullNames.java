package dev.tributary.jobs.draft;

import static dev.tributary.jobs.draft.FlinkSql.literal;

import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a person's full name, where nearly all sampled names have one form. The full name stays beside its parts. */
final class FullNames {
    private static final double NEARLY_ALL = 0.95;

    /** A way to write a name, as a pattern with two groups. A name of another form gets no parts. */
    private enum Form {
        FAMILY_FIRST("^ *([^,]*[^, ]) *, *([^,]*[^, ]) *$", 2, 1, "LAST, FIRST"),
        GIVEN_FIRST("^ *([^ ,]+) +([^ ,]+) *$", 1, 2, "FIRST LAST, though only you can tell the order");

        private final String pattern;
        private final int given;
        private final int family;
        private final String description;

        Form(String pattern, int given, int family, String description) {
            this.pattern = pattern;
            this.given = given;
            this.family = family;
            this.description = description;
        }
    }

    private FullNames() {}

    static void split(Draft draft, Ontology ontology) {
        SampledTable table = draft.table();
        if (table.columns().stream().anyMatch(column -> column.means(List.of("first name", "last name")))) {
            return;
        }
        for (SampledColumn column : table.columns()) {
            if (column.kind() == Kind.TEXT && namesAPerson(table, column, ontology)) {
                Stream.of(Form.values())
                        .filter(form ->
                                column.share(Pattern.compile(form.pattern).asMatchPredicate()) >= NEARLY_ALL)
                        .findFirst()
                        .ifPresent(form -> split(draft, column, form));
            }
        }
    }

    /** {@code patient_name} in any table, and {@code name} in a table of people. */
    private static boolean namesAPerson(SampledTable table, SampledColumn column, Ontology ontology) {
        if (column.means(List.of("name"))) {
            return table.holdsPeople() || column.words().contains("full");
        }
        Concept whose = column.endsWith(Set.of("name"))
                ? ontology.listed(column.words().subList(0, column.words().size() - 1))
                : null;
        return whose != null
                && (whose.name().equals("person") || whose.broader().contains("person"));
    }

    private static void split(Draft draft, SampledColumn column, Form form) {
        String prefix = column.means(List.of("name")) ? "" : column.name().replaceFirst("names?$", "");
        String extract = "regexp_extract(" + Draft.at(Draft.OWN, column) + ", " + literal(form.pattern) + ", ";
        draft.add(
                SampledColumn.added(draft.free(prefix + "first_name", "split"), Kind.TEXT, List.of()),
                extract + form.given + ")");
        draft.add(
                SampledColumn.added(draft.free(prefix + "last_name", "split"), Kind.TEXT, List.of()),
                extract + form.family + ")");
        draft.because("Splits " + column.name() + ", which reads as " + form.description + ".");
    }
}
