package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Units;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.SuggestionThresholds;
import dev.tributary.operators.tuning.UnitThresholds;
import dev.tributary.state.mapping.Concept.Trait;
import dev.tributary.state.rule.Conversion;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What would bring a proposed column into the coding and unit of a warehouse column.
 *
 * @param works false if nothing is known that would
 * @param how for people: where the values or the factor come from
 * @param guess whether it may be wrong, and so change a meaning
 */
record SuggestedRecoding(
        boolean works, Map<String, String> values, @Nullable Conversion conversion, String how, boolean guess) {
    private static final UnitThresholds UNITS = MatchParameters.DEFAULT.units();
    private static final SuggestionThresholds SUGGESTIONS = MatchParameters.DEFAULT.suggestions();

    private static final SuggestedRecoding NOTHING_NEEDED = new SuggestedRecoding(true, Map.of(), null, "", false);
    private static final SuggestedRecoding PERHAPS_NOTHING = new SuggestedRecoding(true, Map.of(), null, "", true);
    private static final SuggestedRecoding UNKNOWN = new SuggestedRecoding(false, Map.of(), null, "", false);

    private static final List<String> ROUND_FACTORS = List.of("100", "0.01", "1000", "0.001");
    private static final Conversion UNCHANGED = new Conversion("1", "0");

    boolean changesValues() {
        return !values.isEmpty() || conversion != null;
    }

    static SuggestedRecoding of(ProfiledColumn column, MergedColumn slot) {
        Ontology ontology = column.ontology();
        ProfiledColumn model = slot.comparedMembers().stream()
                .min(Comparator.comparing(
                        witness -> CodingCheck.of(column, witness).verdict()))
                .orElseThrow();
        boolean ruled = slot.ruleFor(column).recodes();
        if (Conflicts.ofMeaning(column, slot, ontology).isPresent()) {
            return Conflicts.opposite(column, slot, ontology)
                    .filter(certain -> !ruled)
                    .flatMap(certain -> CodeMaps.inverting(
                            column,
                            model,
                            !certain
                                    || !CodeLegend.of(column).isEmpty()
                                    || !CodeLegend.of(model).isEmpty()))
                    .orElse(UNKNOWN);
        }
        CodingCheck.Verdict verdict = slot.coding(slot.conform(column)).verdict();
        if (verdict == CodingCheck.Verdict.SAME || verdict == CodingCheck.Verdict.UNSEEN) {
            return verdict == CodingCheck.Verdict.SAME ? NOTHING_NEEDED : PERHAPS_NOTHING;
        }
        if (ruled
                || Stream.of(column, model)
                        .anyMatch(side -> SensitiveColumns.of(side).isPresent()
                                || side.kind().isTemporal())) {
            return UNKNOWN;
        }
        if (IdSubjects.surrogate(column) && IdSubjects.surrogate(model) && column.kind() != model.kind()) {
            return new SuggestedRecoding(true, Map.of(), null, "The column would hold each source's own ids", true);
        }
        SuggestedRecoding found = CodeLegend.contradict(column, model)
                ? CodeMaps.between(column, model).orElse(UNKNOWN)
                : between(
                        withoutStandIns(column, model),
                        withoutStandIns(model, column),
                        verdict == CodingCheck.Verdict.INCOMPATIBLE);
        // Between two legends, a code that the model lacks has no place among its codes.
        boolean legends = CodeLegend.contradict(column, model);
        return found.listing(
                withoutStandIns(column, model).values().spellings().stream()
                        .filter(code -> !legends || model.values().spellings().contains(code))
                        .toList(),
                column.values().hidesNone());
    }

    /** A map that recodes must list the codes that stay as they are too, since it lets no others through. */
    private SuggestedRecoding listing(List<String> codes, boolean complete) {
        if (values.isEmpty()) {
            return this;
        }
        Map<String, String> all = new TreeMap<>(values);
        codes.forEach(code -> all.putIfAbsent(code, code));
        return complete ? replace(all, how, guess) : replace(all, how + ". Add the codes that few rows have", true);
    }

    private static SuggestedRecoding between(ProfiledColumn own, ProfiledColumn model, boolean statedUnits) {
        if (own.values().present() == 0 || model.values().present() == 0) {
            return statedUnits ? convert(own, model) : UNKNOWN;
        }
        if (CodingCheck.of(own, model).verdict() == CodingCheck.Verdict.SAME) {
            return PERHAPS_NOTHING;
        }
        if (UnitEvidence.runningTotal(own, model) || UnitEvidence.mayBeTotal(own, model)) {
            return UNKNOWN;
        }
        if (own.means(Codes.COUNTRY) || own.means("country code")) {
            return Translation.by(value -> Codes.meaning(Codes.COUNTRY, value), own.values(), model.values())
                    .map(values -> replace(values, "They name the same countries", false))
                    .orElse(UNKNOWN);
        }
        boolean codes = !statedUnits
                && Stream.of(own, model)
                        .allMatch(side ->
                                (side.values().coded() || !CodeLegend.of(side).isEmpty())
                                        && side.values().length() <= SUGGESTIONS.longestCode());
        if (!codes) {
            return convert(own, model);
        }
        if (own.kind().isNumeric() && model.kind().isNumeric() && (measures(own) || measures(model))) {
            // Few different amounts look like codes, and pairing them by order would change them.
            SuggestedRecoding factor = convert(own, model);
            return factor.works() && !own.unit().equals(model.unit()) ? factor : PERHAPS_NOTHING;
        }
        // The column keeps its codes, and those of the other that it lacks are then found among the variants.
        return ValueVariants.collapses(own, model) || ValueVariants.collapses(model, own)
                ? PERHAPS_NOTHING
                : CodeMaps.between(own, model).orElse(UNKNOWN);
    }

    private static boolean measures(ProfiledColumn column) {
        return !column.unit().isEmpty() || column.has(Trait.POSITIVE) || column.amount();
    }

    private static ProfiledColumn withoutStandIns(ProfiledColumn column, ProfiledColumn peer) {
        return column.without(new StandIns(List.of(column, peer)).in(column));
    }

    private static SuggestedRecoding convert(ProfiledColumn own, ProfiledColumn model) {
        if (!own.kind().isNumeric() || !model.kind().isNumeric() || own.identifier()) {
            return UNKNOWN;
        }
        List<Units.Change> changes = UnitEvidence.changes(own, model);
        if (!own.unit().isEmpty() && !model.unit().isEmpty()) {
            return changes.stream()
                    .findFirst()
                    .map(change -> scale(
                            change.conversion(), "The factor turns " + change.from() + " into " + change.to(), false))
                    .orElse(UNKNOWN);
        }
        Stream<SuggestedRecoding> known = changes.stream()
                .map(change -> scale(
                        change.conversion(),
                        "The values fit " + change.from() + " against " + change.to(),
                        !sure(own, change, model)));
        Stream<SuggestedRecoding> round = ROUND_FACTORS.stream()
                .map(factor -> scale(new Conversion(factor, "0"), "The factor is a guess from the medians", true));
        ToDoubleFunction<SuggestedRecoding> gap =
                remedy -> UnitEvidence.gap(own, requireNonNull(remedy.conversion), model);
        boolean onlyUnstated = CodingCheck.of(own, model).verdict() == CodingCheck.Verdict.DIFFERENT
                && UnitEvidence.gap(own, UNCHANGED, model) <= UNITS.populationRatio();
        return onlyUnstated
                ? PERHAPS_NOTHING
                : Stream.of(known, round)
                        .flatMap(tier -> tier
                                .filter(remedy -> gap.applyAsDouble(remedy) <= UNITS.populationRatio())
                                .min(Comparator.comparingDouble(gap))
                                .stream())
                        .findFirst()
                        .orElse(UNKNOWN);
    }

    /**
     * Whether the values prove the conversion. That needs a measure with about the same level in every population, such
     * as a blood value. Weights and durations differ too much.
     */
    private static boolean sure(ProfiledColumn own, Units.Change change, ProfiledColumn model) {
        return !change.general()
                && UnitEvidence.gap(own, UNCHANGED, model) >= SUGGESTIONS.sureFactor()
                && UnitEvidence.gap(own, change.conversion(), model) <= SUGGESTIONS.sureRatio();
    }

    static SuggestedRecoding replace(Map<String, String> values, String how, boolean guess) {
        return new SuggestedRecoding(true, values, null, how, guess);
    }

    private static SuggestedRecoding scale(Conversion conversion, String how, boolean guess) {
        return new SuggestedRecoding(true, Map.of(), conversion, how, guess);
    }
}
