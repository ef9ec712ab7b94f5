package dev.tributary.jobs.plan;

import static dev.tributary.operators.settings.YamlText.comment;
import static dev.tributary.operators.settings.YamlText.list;
import static dev.tributary.operators.settings.YamlText.mapping;
import static dev.tributary.operators.settings.YamlText.scalar;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.match.Dictionary;
import dev.tributary.operators.match.Suggestion;
import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.settings.YamlText;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.rule.Conversion;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The suggestions of a plan, and the lines that would state them in the pipeline file. */
public record Advice(List<Suggestion> suggestions) {

    private static final String INDENT = "      ";

    public Advice {
        suggestions = List.copyOf(suggestions);
    }

    /** Without what a person has decided. */
    public static Advice of(Plan plan, Pipeline pipeline) {
        Dictionary dictionary = dictionary(plan, pipeline.rules());
        List<Suggestion> suggestions = new ArrayList<>(dictionary.merges());
        if (!suggestions.stream().allMatch(Suggestion::guess)) {
            dictionary = merged(plan, pipeline.rules(), suggestions);
            dictionary.merges().stream().filter(Suggestion::guess).forEach(suggestions::add);
        }
        suggestions.addAll(dictionary.suggestions());
        SuggestedSubjects subjects = new SuggestedSubjects(pipeline, dictionary.catalog());
        suggestions.removeIf(each -> subjects.subject(each)
                .filter(subject ->
                        subjects.isMasked(subject) || pipeline.decisions().has(subject))
                .isPresent());
        return new Advice(suggestions);
    }

    /** Without the rules for the tables that have a drafted entry, since that changes what fills them. */
    public Advice besides(Drafts drafts) {
        List<String> drafted =
                drafts.entries().stream().map(DraftedEntry::table).toList();
        return new Advice(suggestions.stream()
                .filter(each -> sensitive(each) || !drafted.contains(each.table()))
                .toList());
    }

    /** What the next plan will decide once the merges that are no guesses are in the file. */
    private static Dictionary merged(Plan plan, Rules rules, List<Suggestion> suggestions) {
        Rules pinned = ProposedMerges.pinned(rules, suggestions);
        if (plan.published() == null && !pinned.equals(rules)) {
            Dictionary fresh = new Dictionary(new Revision(plan.catalog().revision(), pinned));
            fresh.admit(plan.survey());
            return fresh;
        }
        Dictionary dictionary = dictionary(plan, rules);
        if (!pinned.equals(rules)) {
            dictionary.revise(List.of(new Revision(plan.catalog().revision() + 1, pinned)), List.of());
        }
        return dictionary;
    }

    static Dictionary dictionary(Plan plan, Rules rules) {
        return Dictionary.restore(
                new Revision(plan.catalog().revision(), rules),
                plan.catalog(),
                plan.profiles(),
                new Ontology(BuiltIn.concepts(rules), List.of()));
    }

    /** A line for each column that looks like a personal identifier or a secret. */
    List<String> sensitive() {
        return suggestions.stream()
                .filter(Advice::sensitive)
                .map(each -> "  " + each.source()
                        + (each.kind() == Suggestion.Kind.SECRET
                                ? " may be a secret: "
                                : each.kind() == Suggestion.Kind.INDIRECT
                                        ? " may help to identify a person: "
                                        : " may identify a person: ")
                        + each.why())
                .distinct()
                .toList();
    }

    private static boolean sensitive(Suggestion suggestion) {
        return suggestion.kind() == Suggestion.Kind.SECRET
                || suggestion.kind() == Suggestion.Kind.PERSONAL
                || suggestion.kind() == Suggestion.Kind.INDIRECT;
    }

    private static boolean stated(Suggestion suggestion) {
        return suggestion.rule() != null
                || suggestion.kind() == Suggestion.Kind.MATCH_ON
                || suggestion.kind() == Suggestion.Kind.MERGE;
    }

    /** A line for each finding that no rule of a table would settle. */
    List<String> open() {
        return suggestions.stream()
                .filter(each -> !stated(each) && !sensitive(each))
                .map(each -> "  " + each.source() + (each.kind() == Suggestion.Kind.PIN ? " may be " : " in ")
                        + each.table() + "." + each.column() + ": " + each.why())
                .distinct()
                .toList();
    }

    /** The catalog as it will be once the block's pins are in the file. A guess pins nothing. */
    Catalog pasted(Plan plan, Rules rules) {
        Rules pinned = ProposedMerges.pinned(rules, suggestions);
        for (Suggestion each : suggestions) {
            if (each.kind() == Suggestion.Kind.PIN && each.rule() != null && !each.guess()) {
                pinned = pinned.pin(each.table(), each.column(), pins(each).toList());
            }
        }
        return pinned.equals(rules)
                ? plan.catalog()
                : merged(plan, rules, suggestions)
                        .revise(List.of(new Revision(plan.catalog().revision() + 2, pinned)), List.of());
    }

    private static Stream<String> pins(Suggestion pin) {
        return Stream.concat(requireNonNull(pin.rule()).members().stream(), Stream.of(pin.source()));
    }

    /**
     * One {@code tables} section that states all the others, each under its reason and the guesses commented out. Empty
     * if there are none.
     */
    List<String> yaml() {
        List<String> lines = new ArrayList<>();
        Multimaps.index(Iterables.filter(suggestions, Advice::stated), Suggestion::table)
                .asMap()
                .forEach((table, ofTable) -> {
                    lines.add("  " + scalar(table) + ":");
                    lines.addAll(ProposedMerges.yaml(ofTable));
                    ofTable.stream()
                            .filter(each -> each.kind() == Suggestion.Kind.MATCH_ON)
                            .forEach(key -> {
                                lines.add("    # " + comment(key.why()));
                                lines.add("    " + (key.guess() ? "# " : "") + "match-on: [" + scalar(key.column())
                                        + "]");
                            });
                    Map<String, Collection<Suggestion>> byColumn = Multimaps.index(
                                    Iterables.filter(ofTable, each -> each.rule() != null), Suggestion::column)
                            .asMap();
                    if (!byColumn.isEmpty()) {
                        lines.add("    columns:");
                    }
                    byColumn.forEach((column, ofColumn) -> column(column, ofColumn, lines));
                });
        return lines.isEmpty()
                ? lines
                : Stream.concat(Stream.of("tables:"), lines.stream()).toList();
    }

    /** A column's keys can stand only once, so its entry with the guesses repeats what its live entry has. */
    private static void column(String column, Collection<Suggestion> suggestions, List<String> lines) {
        List<Suggestion> sure =
                suggestions.stream().filter(each -> !each.guess()).toList();
        List<Suggestion> guesses =
                suggestions.stream().filter(Suggestion::guess).toList();
        if (!sure.isEmpty()) {
            reasons(sure, "").forEach(lines::add);
            entry(column, sure).forEach(line -> lines.add(INDENT + line));
        }
        if (!guesses.isEmpty()) {
            reasons(guesses, "Guess: ").forEach(lines::add);
            if (!sure.isEmpty()) {
                lines.add(INDENT + "# If that is right, this replaces the entry above.");
            }
            entry(column, suggestions).forEach(line -> lines.add(INDENT + "# " + line));
        }
    }

    private static Stream<String> reasons(List<Suggestion> suggestions, String label) {
        return suggestions.stream()
                .map(each -> INDENT + "# " + label + comment(each.source() + ": " + each.why()))
                .distinct();
    }

    private static List<String> entry(String column, Collection<Suggestion> suggestions) {
        Set<String> pins = new LinkedHashSet<>();
        Map<String, Map<String, String>> values = new LinkedHashMap<>();
        Set<String> recoded = new HashSet<>();
        SetMultimap<String, String> missing = LinkedHashMultimap.create();
        Map<String, Conversion> conversions = new LinkedHashMap<>();
        for (Suggestion suggestion : suggestions) {
            Suggestion.Rule rule = requireNonNull(suggestion.rule());
            if (suggestion.kind() == Suggestion.Kind.PIN) {
                pins(suggestion).forEach(pins::add);
                if (!rule.values().isEmpty()) {
                    recoded.add(rule.source());
                }
            }
            rule.values().forEach(values.computeIfAbsent(rule.source(), source -> new TreeMap<>())::putIfAbsent);
            missing.putAll(rule.source(), rule.missing());
            if (rule.conversion() != null) {
                conversions.putIfAbsent(rule.source(), rule.conversion());
            }
        }
        values.forEach((source, replaced) -> replaced.keySet().removeAll(missing.get(source)));
        values.values().removeIf(Map::isEmpty);
        Map<String, String> keys = new LinkedHashMap<>();
        keys.put("from", list(pins));
        keys.put("values", mapping(values, replaced -> mapping(replaced, YamlText::value)));
        // A map that mends spellings or grades leaves the other values alone.
        keys.put("others", mapping(Maps.filterKeys(values, source -> !recoded.contains(source)), mended -> "keep"));
        keys.put("missing", mapping(missing.asMap(), YamlText::list));
        keys.put("scale", mapping(conversions, Conversion::scale));
        keys.put(
                "offset",
                mapping(Maps.filterValues(conversions, each -> !each.offset().equals("0")), Conversion::offset));
        keys.values().removeAll(List.of("[]", "{}"));
        List<String> lines = new ArrayList<>(List.of(scalar(column) + ":"));
        keys.forEach((key, value) -> lines.add("  " + key + ": " + value));
        return lines;
    }
}
