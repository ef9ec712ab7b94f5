package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.profile.Values;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.SuggestionThresholds;
import dev.tributary.state.value.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the {@code values} that turn one column's codes into another's. */
final class CodeMaps {
    private static final SuggestionThresholds SUGGESTIONS = MatchParameters.DEFAULT.suggestions();

    private static final Pattern CLASS = Pattern.compile("class|label|target|outcome|status|type|group|category");
    private static final Pattern NEGATED = Pattern.compile("(?i)(not|non|no)[ _-]?(?=\\p{L}{4})");

    private CodeMaps() {}

    /** By what the codes mean; failing that, as a guess, by their spelling, order or frequency. */
    static Optional<SuggestedRecoding> between(ProfiledColumn own, ProfiledColumn model) {
        return byLegend(own, model)
                .or(() -> CodeLegend.contradict(own, model) ? byPartOfLegend(own, model) : byValues(own, model));
    }

    private static Optional<SuggestedRecoding> byValues(ProfiledColumn own, ProfiledColumn model) {
        // In a column of sex, F is no "false". Under a legend, 1 need be no "yes".
        return Translation.by(Codes::truth, own.values(), model.values())
                .filter(values -> !CodeSets.nominal(own, model)
                        && CodeLegend.of(own).isEmpty()
                        && CodeLegend.of(model).isEmpty())
                .map(values -> SuggestedRecoding.replace(values, "Both say yes and no", arbitrary(own, model)))
                .or(() -> byNegation(own.values(), model.values()))
                .or(() -> bySpelling(own.values(), model.values()))
                .or(() -> byRank(own, model));
    }

    /**
     * Whether 1 may not mean "yes". A class label may be numbered either way round, and so may a flag that is mostly
     * yes in one source and mostly no in the other.
     */
    private static boolean arbitrary(ProfiledColumn own, ProfiledColumn model) {
        boolean digits =
                !own.values().numbers().isEmpty() || !model.values().numbers().isEmpty();
        boolean label = Stream.of(own, model)
                .anyMatch(side -> CLASS.matcher(side.name().letters()).find());
        return digits
                && (label
                        || Math.abs(shareOfYes(own.values()) - shareOfYes(model.values()))
                                > SUGGESTIONS.mirroredFlag());
    }

    private static double shareOfYes(Values values) {
        return values.spellings().stream()
                        .filter(value -> Codes.truth(value).equals(Optional.of(Codes.YES)))
                        .mapToDouble(values::rows)
                        .sum()
                / values.present();
    }

    private static Optional<SuggestedRecoding> byLegend(ProfiledColumn own, ProfiledColumn model) {
        return Translation.by(CodeLegend.meanings(own), own.values(), CodeLegend.meanings(model), model.values())
                .filter(values -> !values.isEmpty())
                .map(values -> SuggestedRecoding.replace(values, "The codes are paired by what they stand for", false));
    }

    /** A code with no counterpart, as U beside M and F, is left for a person to place. */
    private static Optional<SuggestedRecoding> byPartOfLegend(ProfiledColumn own, ProfiledColumn model) {
        List<String> meant = model.values().spellings().stream()
                .flatMap(code -> CodeLegend.meanings(model).apply(code).stream())
                .toList();
        ProfiledColumn rest = own.without(own.values().forms().stream()
                .filter(code -> CodeLegend.meanings(own)
                        .apply(code)
                        .filter(meant::contains)
                        .isEmpty())
                .toList());
        if (rest.values().distinct() < 2) {
            return Optional.empty();
        }
        return byLegend(rest, model)
                .map(remedy -> SuggestedRecoding.replace(
                        remedy.values(),
                        remedy.how() + ". The rows with "
                                + (own.values().hidesNone()
                                        ? String.join("/", own.values().outside(rest.values()))
                                        : "other codes")
                                + " go to quarantine, unless \"values\" or \"missing\" lists that too",
                        true));
    }

    /** Gives both values of a flag the opposite ones of the model, even if the samples have only one. */
    static Optional<SuggestedRecoding> inverting(ProfiledColumn own, ProfiledColumn model, boolean guess) {
        Map<String, String> from = truths(own);
        Map<String, String> to = truths(model);
        if (from.isEmpty() || to.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> values = new TreeMap<>();
        from.forEach((truth, value) ->
                values.put(value, requireNonNull(to.get(truth.equals(Codes.YES) ? Codes.NO : Codes.YES))));
        return Optional.of(SuggestedRecoding.replace(values, "The rule inverts the values", guess));
    }

    /** A flag's value for yes and for no. Empty if it is no flag, or spells one of them in two ways. */
    private static Map<String, String> truths(ProfiledColumn column) {
        if (column.kind() == Kind.BOOLEAN) {
            return Map.of(Codes.YES, "true", Codes.NO, "false");
        }
        List<String> seen = column.values().spellings();
        Map<String, String> truths = new TreeMap<>();
        Stream.concat(seen.stream(), seen.stream().flatMap(value -> Codes.counterpart(value).stream()))
                .forEach(value -> Codes.truth(value).ifPresent(truth -> truths.putIfAbsent(truth, value)));
        return column.values().flag() && truths.size() == 2 && truths.values().containsAll(seen) ? truths : Map.of();
    }

    /** Each side has a word and its negation, as hispanic and nonhispanic. */
    private static Optional<SuggestedRecoding> byNegation(Values from, Values to) {
        List<String> own = plainAndNegated(from);
        List<String> other = plainAndNegated(to);
        if (own.isEmpty() || other.isEmpty()) {
            return Optional.empty();
        }
        String stem = Strings.commonPrefix(Words.letters(own.get(0)), Words.letters(other.get(0)));
        return Optional.of(SuggestedRecoding.replace(
                Map.of(own.get(0), other.get(0), own.get(1), other.get(1)),
                "Each has one word and its negation",
                stem.length() <= SUGGESTIONS.sureLetters()));
    }

    private static List<String> plainAndNegated(Values values) {
        List<String> codes = values.spellings();
        return Stream.of(codes, Lists.reverse(codes))
                .filter(pair -> values.hidesNone()
                        && pair.size() == 2
                        && NEGATED.matcher(pair.get(1)).replaceFirst("").equalsIgnoreCase(pair.get(0)))
                .findFirst()
                .orElse(List.of());
    }

    /** Each code is a shorter or longer form of just one of the other's. */
    private static Optional<SuggestedRecoding> bySpelling(Values from, Values to) {
        Map<String, String> values = new TreeMap<>();
        for (String code : from.spellings()) {
            double best = to.spellings().stream()
                    .mapToDouble(other -> likeness(code, other))
                    .max()
                    .orElse(0);
            List<String> nearest = to.spellings().stream()
                    .filter(other -> likeness(code, other) == best)
                    .toList();
            if (best == 0 || nearest.size() > 1 || values.containsValue(nearest.get(0))) {
                return Optional.empty();
            }
            values.put(code, nearest.get(0));
        }
        boolean numbered = !from.numbers().isEmpty() || !to.numbers().isEmpty();
        if (values.isEmpty() || (numbered && from.outside(to).isEmpty())) {
            return Optional.empty();
        }
        boolean sure = values.entrySet().stream()
                .allMatch(pair -> cut(pair.getKey(), pair.getValue()) || cut(pair.getValue(), pair.getKey()));
        return Optional.of(SuggestedRecoding.replace(values, "The codes are paired by their spelling", !sure));
    }

    private static boolean cut(String brief, String full) {
        String letters = Codes.fold(brief);
        return letters.equals(Codes.fold(full))
                || (letters.length() >= SUGGESTIONS.sureLetters()
                        && Codes.fold(full).startsWith(letters));
    }

    private static double likeness(String a, String b) {
        String left = Words.letters(a);
        String right = Words.letters(b);
        return Codes.fold(a).equals(Codes.fold(b))
                ? 1
                : Math.max(
                        Spelling.typo(left, right),
                        Math.max(
                                Spelling.abbreviates(left, Words.written(b)),
                                Spelling.abbreviates(right, Words.written(a))));
    }

    /** Numbered codes keep their order, except those of a category, which have none. Others can only go by frequency. */
    private static Optional<SuggestedRecoding> byRank(ProfiledColumn own, ProfiledColumn model) {
        boolean ordered = !CodeSets.nominal(own, model)
                && Stream.of(own, model)
                        .allMatch(side -> side.kind().isNumeric()
                                && !side.values().numbers().isEmpty());
        Function<Values, List<String>> ranked = values -> ordered
                ? values.spellings().stream()
                        .sorted(Comparator.comparingDouble(Double::parseDouble))
                        .toList()
                : values.byFrequency();
        List<String> from = ranked.apply(own.values());
        List<String> to = ranked.apply(model.values());
        if (from.size() != to.size() || from.size() < 2) {
            return Optional.empty();
        }
        Map<String, String> values = new TreeMap<>();
        IntStream.range(0, from.size()).forEach(i -> values.put(from.get(i), to.get(i)));
        return Optional.of(SuggestedRecoding.replace(
                values,
                "Check which code is which: they are paired only by "
                        + (ordered ? "order. If they are counts and not codes, leave out \"values\"" : "frequency"),
                true));
    }
}
