package dev.tributary.jobs.plan;

import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.match.Dictionary;
import dev.tributary.operators.match.Pins;
import dev.tributary.operators.match.RuleObjection;
import dev.tributary.operators.match.Scope;
import dev.tributary.operators.ontology.UnitNames;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.Finding;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks which source columns a column's pins and rules reach: none, or several that differ in unit or codes. */
final class ScopeCheck {
    private ScopeCheck() {}

    /** The keys of the rule's settings that cover none of its source columns. */
    static List<String> idle(String table, ColumnRule rule, Catalog catalog, Rules rules) {
        // One choice of "others" for all is stored under every source's name.
        Stream<String> others = rule.others().keySet().stream().filter(scope -> scope.contains("."));
        Stream<String> rest = Stream.of(
                        rule.values().keySet(),
                        rule.missing().keySet(),
                        rule.conversions().keySet())
                .flatMap(Set::stream);
        List<String> scopes = Stream.concat(rest, others).distinct().sorted().toList();
        return scopes.stream()
                .filter(scope -> !rules.isCopy(scope, scopes))
                .filter(scope -> catalog.mappings().stream()
                        .noneMatch(mapping -> mapping.target().equals(table) && covers(scope, mapping, rule)))
                .toList();
    }

    /** Whether the key covers the source column that the mapping puts into the rule's column. */
    static boolean covers(String scope, Mapping mapping, ColumnRule rule) {
        return IntStream.range(0, mapping.bindings().size())
                .anyMatch(i -> mapping.bindings().get(i).column().equals(rule.name())
                        && Scope.covers(scope, mapping.schema(), i));
    }

    /** The error for a pin whose column has different units in the rows of units of these schemas. */
    static Optional<String> severalUnits(String pin, List<Mapping> named) {
        Map<String, String> byUnit = new TreeMap<>();
        for (Mapping mapping : named) {
            SourceColumn column = mapping.schema()
                    .columns()
                    .get(Pins.column(pin, mapping.schema()).orElseThrow());
            if (!column.unit().isEmpty()) {
                byUnit.putIfAbsent(
                        UnitNames.canonical(column.unit()), mapping.schema().table() + "." + column.label());
            }
        }
        return byUnit.size() < 2
                ? Optional.empty()
                : Optional.of(pin + " names columns in different units. Write the one that you mean: \""
                        + String.join("\" or \"", byUnit.values()) + "\".");
    }

    /** Returns the objections that a person may overrule as notes, and throws the others as a {@link BadPipeline}. */
    static List<Finding> objections(Pipeline pipeline, Dictionary dictionary) {
        List<BadPipeline.Problem> problems = new ArrayList<>();
        List<Finding> notes = new ArrayList<>();
        for (RuleObjection objection : dictionary.objections()) {
            FileLine place = pipeline.places().column(objection.table(), objection.column());
            if (objection.certain()) {
                problems.add(new BadPipeline.Problem(place, objection.message()));
            } else {
                notes.add(Finding.note(place + ": " + objection.message()));
            }
        }
        if (!problems.isEmpty()) {
            throw new BadPipeline(problems);
        }
        return notes;
    }
}
