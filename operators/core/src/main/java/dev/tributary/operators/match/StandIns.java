package dev.tributary.operators.match;

import com.google.common.primitives.Doubles;
import dev.tributary.operators.profile.Distribution;
import dev.tributary.operators.profile.PublicValues;
import dev.tributary.operators.profile.Values;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.SuggestionThresholds;
import dev.tributary.state.mapping.Concept.Trait;
import dev.tributary.state.value.Kind;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the values that a source seems to write where it has none. */
final class StandIns {
    private static final SuggestionThresholds SUGGESTIONS = MatchParameters.DEFAULT.suggestions();

    private static final Set<String> DOUBTFUL_WORDS = Set.of("-", "--", "nil", "missing");
    private static final Pattern ZERO = Pattern.compile("0(\\.0+)?");

    private final boolean positive;
    private final boolean neverZero;

    /** {@code peers} are the source columns of one warehouse column. */
    StandIns(List<ProfiledColumn> peers) {
        positive = peers.stream().anyMatch(peer -> peer.has(Trait.POSITIVE));
        neverZero = positive || peers.stream().anyMatch(StandIns::clearOfZero);
    }

    private static boolean clearOfZero(ProfiledColumn column) {
        Distribution numbers = column.values().numbers();
        return !column.identifier()
                && !column.has(Trait.OPEN)
                && column.values().distinct() >= SUGGESTIONS.valuesClearOfZero()
                && !numbers.isEmpty()
                && numbers.quantile(0) > 0
                && numbers.quantile(SUGGESTIONS.lowQuantile()) >= SUGGESTIONS.clearOfZero() * numbers.quantile(0.5);
    }

    List<String> in(ProfiledColumn column) {
        Values values = column.values();
        if (column.kind().isTemporal()) {
            return values.spellings().stream()
                    .filter(value -> values.rows(value) > 1
                            && PublicValues.NO_VALUE_DATE.matcher(value).matches())
                    .toList();
        }
        if (column.kind() == Kind.TEXT) {
            return values.spellings().stream()
                    .filter(value ->
                            PublicValues.NO_VALUE_WORDS.contains(value.strip().toLowerCase(Locale.ROOT))
                                    || fillsAnIdentifier(value, values))
                    .toList();
        }
        if (!column.kind().isNumeric() || values.numbers().isEmpty() || column.identifier()) {
            return List.of();
        }
        // A flag named after a measure, as one for high glucose is, has zeros of its own.
        boolean measure = !values.coded()
                || values.nonZero().isEmpty()
                || values.nonZero().quantile(0) > SUGGESTIONS.largestCode();
        return values.spellings().stream()
                .filter(value -> ZERO.matcher(value).matches()
                        ? neverZero && measure
                        : PublicValues.NO_VALUE_NUMBER.matcher(value).matches() && standsOut(value, values))
                .toList();
    }

    /** Whether a value that {@link #in} found can be nothing else. A dash may be a negative result, and -1 a balance. */
    boolean certain(String value, ProfiledColumn column) {
        if (column.kind().isNumeric()) {
            return positive;
        }
        return !fillsAnIdentifier(value, column.values())
                && !DOUBTFUL_WORDS.contains(value.strip().toLowerCase(Locale.ROOT));
    }

    static boolean fillsAnIdentifier(String value, Values values) {
        return values.rows(value) > 1
                && PublicValues.NO_VALUE_IDENTIFIER.matcher(value).matches();
    }

    /** Whether it repeats, and is the only negative number or well above all the others. */
    private static boolean standsOut(String value, Values values) {
        double number = Double.parseDouble(value);
        DoubleSummaryStatistics others = values.forms().stream()
                .map(Doubles::tryParse)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .filter(other -> other != number)
                .summaryStatistics();
        if (values.rows(value) < 2) {
            return false;
        }
        if (number == -1) {
            // -1, 0 and 1 are a scale of their own.
            return others.getMin() >= 0 && others.getMax() > 1;
        }
        return number < 0
                ? others.getMin() >= 0 || number < SUGGESTIONS.negativeSentinel() * others.getMin()
                : others.getCount() > 1 && number > SUGGESTIONS.positiveSentinel() * others.getMax();
    }
}
