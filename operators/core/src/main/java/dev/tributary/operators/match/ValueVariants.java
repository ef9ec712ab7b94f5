package dev.tributary.operators.match;

import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.profile.Distribution;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.SuggestionThresholds;
import dev.tributary.state.mapping.Concept.Trait;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds where the source columns of one warehouse column differ in their codes, or in how they spell a value. */
final class ValueVariants {
    private static final SuggestionThresholds SUGGESTIONS = MatchParameters.DEFAULT.suggestions();

    private ValueVariants() {}

    /** {@code values} is empty if no replacement suggests itself. */
    record Found(Suggestion.Kind kind, ProfiledColumn column, Map<String, String> values, String why) {}

    static List<Found> among(List<ProfiledColumn> columns) {
        List<Found> found = new ArrayList<>(spellings(columns.stream()
                .filter(column -> column.kind() == Kind.TEXT && !column.identifier())
                .toList()));
        List<ProfiledColumn> coded = columns.stream()
                .filter(column -> column.kind().isNumeric()
                        && column.values().coded()
                        && !column.identifier()
                        && !column.has(Trait.OPEN))
                .map(column -> column.without(new StandIns(List.of(column)).in(column)))
                .filter(column -> column.values().distinct() > 1
                        && !column.values().numbers().isEmpty()
                        && column.values().numbers().quantile(1) <= SUGGESTIONS.highestGrade())
                .toList();
        for (ProfiledColumn column : coded) {
            coded.stream()
                    .filter(other -> lacks(other, column))
                    .findFirst()
                    .ifPresent(other -> found.add(codes(column, other)));
        }
        return found;
    }

    /** Whether one lacks codes that are so frequent in the other that its sample would have shown them. */
    private static boolean lacks(ProfiledColumn narrow, ProfiledColumn wide) {
        return narrow.values().shareOutside(wide.values()) == 0
                && StrictMath.pow(
                                1 - wide.values().shareOutside(narrow.values()),
                                narrow.values().present())
                        < SUGGESTIONS.significance();
    }

    /** Whether one grades from 0 up what the other only has as 0 or 1. */
    static boolean collapses(ProfiledColumn graded, ProfiledColumn flag) {
        Distribution grades = graded.values().numbers();
        Distribution flags = flag.values().numbers();
        return graded.kind().isNumeric()
                && flag.kind().isNumeric()
                && !grades.isEmpty()
                && !flags.isEmpty()
                && flag.values().distinct() == 2
                && flags.quantile(0) == 0
                && flags.quantile(1) == 1
                && grades.quantile(0) == 0
                && grades.quantile(1) <= SUGGESTIONS.highestGrade()
                && lacks(flag, graded);
    }

    private static Found codes(ProfiledColumn wide, ProfiledColumn narrow) {
        String why = "its codes are " + CodingCheck.codes(wide.values()) + ", and those of " + narrow.pin() + " are "
                + CodingCheck.codes(narrow.values());
        if (!collapses(wide, narrow)) {
            return new Found(Suggestion.Kind.CODES, wide, Map.of(), why);
        }
        Map<String, String> values = new TreeMap<>();
        IntStream.rangeClosed(2, (int) wide.values().numbers().quantile(1))
                .forEach(grade -> values.put(String.valueOf(grade), "1"));
        return new Found(
                Suggestion.Kind.CODES, wide, values, why + ". This is right if 1 there means any grade above 0");
    }

    private static List<Found> spellings(List<ProfiledColumn> columns) {
        String concept = columns.stream().anyMatch(column -> column.means(Codes.SEX))
                ? Codes.SEX
                : columns.stream().anyMatch(ValueVariants::ofCountries) ? Codes.COUNTRY : "";
        Map<String, Double> rows = new TreeMap<>();
        columns.forEach(column -> column.values().spellings().stream()
                .filter(value -> value.length() <= SUGGESTIONS.longestSpelling()
                        && (!concept.isEmpty()
                                || column.values().coded()
                                || column.values().rows(value) >= SUGGESTIONS.rowsPerSpelling()))
                .forEach(value -> rows.merge(value, column.values().rows(value), Double::sum)));
        Map<String, String> usual = new HashMap<>();
        Multimaps.index(rows.keySet(), value -> Codes.meaning(concept, value).orElseGet(() -> Codes.fold(value)))
                .asMap()
                .values()
                .forEach(forms -> {
                    String commonest = Collections.max(
                            forms,
                            Comparator.<String, Double>comparing(form -> rows.getOrDefault(form, 0.0))
                                    .thenComparingInt(String::length));
                    forms.stream().filter(form -> !form.equals(commonest)).forEach(form -> usual.put(form, commonest));
                });
        List<Found> found = new ArrayList<>();
        for (ProfiledColumn column : usual.isEmpty() ? List.<ProfiledColumn>of() : columns) {
            Map<String, String> values =
                    Maps.filterKeys(usual, value -> column.values().rows(value) > 0);
            if (!values.isEmpty()) {
                found.add(new Found(
                        Suggestion.Kind.SPELLING, column, values, "other spellings of values that the column has"));
            }
        }
        return found;
    }

    /** Two letters are as likely a state's as a country's, so only names show it. */
    private static boolean ofCountries(ProfiledColumn column) {
        List<String> values = column.values().spellings();
        return column.means(Codes.COUNTRY)
                || 2
                                * values.stream()
                                        .filter(value -> value.length() > SUGGESTIONS.longestCountryCode()
                                                && Codes.meaning(Codes.COUNTRY, value)
                                                        .isPresent())
                                        .count()
                        > column.values().forms().size();
    }
}
