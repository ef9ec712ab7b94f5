package dev.tributary.jobs.draft;

import static dev.tributary.jobs.draft.FlinkSql.identifier;
import static dev.tributary.jobs.draft.FlinkSql.literal;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.UnitNames;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.unit.UnitConverter;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Unpivots a table with a column for each test, such as {@code Glucose (mmol/L)}, into a row for each result. */
final class WidePanels {
    /** A table with fewer concentrations, or without a time, describes a person or a case and is no panel. */
    private static final int FEWEST_CONCENTRATIONS = 3;

    private static final Pattern BRACKETED = Pattern.compile("(.+?)\\s*[(\\[](.+)[)\\]]\\s*");

    private WidePanels() {}

    private record Test(SampledColumn column, String analyte, String unit) {}

    static void unpivot(Draft draft, Ontology ontology) {
        SampledTable table = draft.table();
        List<Test> tests = table.columns().stream()
                .flatMap(column -> test(column, ontology).stream())
                .filter(test -> !table.key().contains(test.column())
                        && (test.column().holdsNumbers() || test.column().kind() == Kind.UNKNOWN))
                .toList();
        if (table.holdsPeople()
                || table.columns().stream().noneMatch(column -> column.kind().isTemporal())
                || tests.stream().filter(test -> test.unit().contains("/")).count() < FEWEST_CONCENTRATIONS
                || tests.stream().map(Test::analyte).distinct().count() < tests.size()) {
            return;
        }
        tests.forEach(test -> draft.remove(test.column().name()));
        Stream.of("analyte", "value", "unit").forEach(name -> draft.rename(name, draft.free(name, "panel")));
        boolean alike =
                tests.stream().map(test -> test.column().kind()).distinct().count() == 1;
        boolean numbers = tests.stream().noneMatch(test -> test.column().kind() == Kind.TEXT);
        String common = numbers ? "decimal(38, 18)" : "string";
        String alias = draft.newAlias();
        draft.join(tests.stream()
                .map(test -> {
                    String value = Draft.at(Draft.OWN, test.column());
                    return "  row(" + literal(test.analyte()) + ", "
                            + (alike ? value : "cast(" + value + " as " + common + ")") + ", " + literal(test.unit())
                            + ")";
                })
                .collect(joining(
                        ",\n", "cross join unnest(array[\n", "\n]) " + alias + " (`analyte`, `value`, `unit`)")));
        draft.where(alias + ".`value` is not null");
        addResults(draft, alias, tests, numbers);
        if (!draft.key().isEmpty()) {
            draft.keyBy(
                    Stream.concat(draft.key().stream(), Stream.of("analyte")).toList());
        }
        draft.because(
                "Makes a row of each result in its " + tests.size() + " columns of tests. An empty cell makes none.");
    }

    private static void addResults(Draft draft, String alias, List<Test> tests, boolean numbers) {
        Map<String, List<@Nullable String>> sample = new LinkedHashMap<>();
        Stream.of("analyte", "value", "unit").forEach(name -> sample.put(name, new ArrayList<>()));
        for (Test test : tests) {
            for (String value : test.column().present()) {
                Map.of("analyte", test.analyte(), "value", value, "unit", test.unit())
                        .forEach(
                                (name, cell) -> requireNonNull(sample.get(name)).add(cell));
            }
        }
        sample.forEach((name, values) -> draft.add(
                SampledColumn.added(name, name.equals("value") && numbers ? Kind.DECIMAL : Kind.TEXT, values),
                alias + "." + identifier(name)));
    }

    /** The unit stands in brackets, or ends the name of an analyte that the ontology knows, as in {@code glucose_mg_dl}. */
    private static Optional<Test> test(SampledColumn column, Ontology ontology) {
        Matcher bracketed = BRACKETED.matcher(column.label());
        if (bracketed.matches() && UnitConverter.isUnit(bracketed.group(2))) {
            Concept concept = ontology.listed(Words.of(bracketed.group(1)));
            return Optional.of(
                    new Test(column, concept == null ? bracketed.group(1) : concept.name(), bracketed.group(2)));
        }
        List<String> words = Words.of(column.label());
        for (int end = words.size() - 1; end > 0; end--) {
            Concept concept = ontology.listed(words.subList(0, end));
            String unit = UnitNames.of(String.join("", words.subList(end, words.size())), true);
            if (concept != null && UnitConverter.isUnit(unit)) {
                return Optional.of(new Test(column, concept.name(), unit));
            }
        }
        return Optional.empty();
    }
}
