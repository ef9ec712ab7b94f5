package dev.tributary.operators.cluster;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.numeric.NumericColumn;
import dev.tributary.operators.numeric.Scaling;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.state.model.Clustering;
import dev.tributary.state.model.Explanation;
import dev.tributary.state.model.Feature;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Says in words what sets each cluster apart. */
public final class ClusterDescriptions {
    private static final int MOST_TRAITS = 3;
    private static final int SHARED_ROWS = MatchParameters.DEFAULT.profiles().sharedRows();

    /** In standard deviations from the mean of all rows. */
    private static final double NOTABLE = 0.5;

    private static final double EXTREME = 2;
    private static final Pattern AGE = Pattern.compile("(?i)(.*[_ ])?age([_ ](in[_ ])?(years|yrs))?");

    private record Trait(NumericColumn column, double deviations) {}

    private ClusterDescriptions() {}

    /** One for each cluster, from the rows of the columns that were clustered. */
    public static List<Explanation.Portrait> of(Clustering clustering, List<NumericColumn> columns) {
        int[] labels = new Labeller(clustering).labels(columns);
        List<Explanation.Portrait> portraits = new ArrayList<>();
        for (int number = 0; number < clustering.centers().size(); number++) {
            int cluster = number;
            int[] rows = IntStream.range(0, labels.length)
                    .filter(row -> labels[row] == cluster)
                    .toArray();
            String description = columns.stream()
                    .map(column -> trait(column, rows))
                    .filter(trait -> Math.abs(trait.deviations()) >= NOTABLE)
                    .sorted(Comparator.comparingDouble(trait -> -Math.abs(trait.deviations())))
                    .limit(MOST_TRAITS)
                    .map(trait -> words(trait, rows.length >= SHARED_ROWS))
                    .collect(joining(", "));
            portraits.add(new Explanation.Portrait(
                    cluster, rows.length, description.isEmpty() ? "near the average in every column" : description));
        }
        return portraits;
    }

    /** A scaled value in its column's units. Scaling there and back leaves a trace of rounding in place of zero. */
    public static String rounded(Feature feature, double scaled) {
        double value = Scaling.unscaled(feature, scaled);
        return rounded(Math.abs(value) < feature.scale() * 1e-9 ? 0 : value);
    }

    /** A number as a person would write it, with three significant digits or all of its whole ones. */
    public static String rounded(double value) {
        double size = Math.abs(value);
        if (size >= 100 && size < 1e15) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        BigDecimal brief = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return size >= 1e-6 && size < 100 ? brief.toPlainString() : brief.toString();
    }

    /** Gaps are left out, so the mean is one of real values. */
    private static Trait trait(NumericColumn column, int[] rows) {
        double deviations = Arrays.stream(rows)
                .mapToDouble(column::value)
                .filter(value -> !Double.isNaN(value))
                .map(value -> Scaling.scaled(column.feature(), value))
                .average()
                .orElse(0);
        return new Trait(column, deviations);
    }

    /** @param shared whether the mean is of enough rows to be shown */
    private static String words(Trait trait, boolean shared) {
        String name = trait.column().name();
        boolean above = trait.deviations() > 0;
        String mean = rounded(trait.column().feature(), trait.deviations());
        if (AGE.matcher(name).matches()) {
            return (above ? "older" : "younger") + (shared ? " (" + name + " " + mean + ")" : "");
        }
        return (Math.abs(trait.deviations()) >= EXTREME ? "very " : "")
                + (above ? "high " : "low ")
                + name
                + (shared ? " (" + mean + ")" : "");
    }
}
