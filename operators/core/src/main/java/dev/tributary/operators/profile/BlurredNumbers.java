package dev.tributary.operators.profile;

import dev.tributary.state.mapping.ColumnSketch.Count;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the distribution of some numbers, without the numbers themselves or their extremes. They are cut into runs of
 * neighbours, as in microaggregation, and each becomes a rounded point on the line through the runs' means.
 */
final class BlurredNumbers {
    /** The significant digits of a number that has too few neighbours to hide among. */
    private static final int DIGITS_ALONE = 2;

    /** How many of the least and of the greatest numbers keep none of their own digits. */
    private static final int EXTREMES = 2;

    private final int leastRun;
    private final boolean personal;

    private record Parsed(BigDecimal number, Count count) {}

    /** @param scale the decimals to which its members are rounded; negative for tens and above */
    private record Run(List<Parsed> members, BigDecimal mean, int scale) {}

    /** @param personal whether the rows that share a number may all be one person's, so that they count as one */
    BlurredNumbers(int leastRun, boolean personal) {
        this.leastRun = leastRun;
        this.personal = personal;
    }

    /** By each number's text, what stands in its place. */
    Map<String, String> of(List<Count> numbers) {
        List<Run> runs = runs(numbers.stream()
                .map(count -> new Parsed(new BigDecimal(count.value()), count))
                .sorted(Comparator.comparing(Parsed::number))
                .toList());
        Map<String, String> blurred = new HashMap<>();
        for (int index = 0; index < runs.size(); index++) {
            List<Parsed> members = runs.get(index).members();
            for (int place = 0; place < members.size(); place++) {
                BigDecimal point = point(runs, index, place);
                Parsed member = members.get(place);
                // An extreme measure points to someone even when it is rounded. The first digits of an id do not.
                boolean extreme = !personal
                        && ((index == 0 && place < EXTREMES)
                                || (index == runs.size() - 1 && place >= members.size() - EXTREMES));
                BigDecimal standIn = extreme ? point : nearer(member.number(), point);
                blurred.put(member.count().value(), standIn.stripTrailingZeros().toPlainString());
            }
        }
        return blurred;
    }

    private List<Run> runs(List<Parsed> sorted) {
        List<Run> runs = new ArrayList<>();
        int left = size(sorted);
        int start = 0;
        for (int end = 1; end <= sorted.size(); end++) {
            left -= size(sorted.subList(end - 1, end));
            List<Parsed> members = sorted.subList(start, end);
            if (left == 0 || (size(members) >= leastRun && left >= leastRun)) {
                runs.add(run(members));
                start = end;
            }
        }
        return runs;
    }

    private int size(List<Parsed> members) {
        return personal
                ? members.size()
                : members.stream().mapToInt(member -> member.count().times()).sum();
    }

    /** Its mean leaves out both ends where it can, so that an outlier does not show in it. */
    private Run run(List<Parsed> members) {
        List<Parsed> inner = members.size() >= leastRun ? members.subList(1, members.size() - 1) : members;
        BigDecimal mean = inner.stream()
                .map(Parsed::number)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(inner.size()), MathContext.DECIMAL128);
        BigDecimal width =
                members.get(members.size() - 1).number().subtract(members.get(0).number());
        int coarsest = magnitude(mean) - (DIGITS_ALONE - 1);
        // Among consecutive record numbers, any point between two is one of them.
        int step = size(members) < leastRun || width.signum() == 0
                ? coarsest
                : Math.min(coarsest, magnitude(width) + (personal ? 1 : 0));
        int decimals = members.stream()
                .mapToInt(member -> member.number().scale())
                .max()
                .orElseThrow();
        return new Run(members, mean, Math.min(decimals, -step));
    }

    /** Where a member's rank falls between the mean of its run and that of the nearer neighbour. */
    private static BigDecimal point(List<Run> runs, int index, int place) {
        Run run = runs.get(index);
        double fromMiddle = place - (run.members().size() - 1) / 2.0;
        Run neighbour = runs.get(Math.max(0, Math.min(runs.size() - 1, index + (int) Math.signum(fromMiddle))));
        double share = 2
                * Math.abs(fromMiddle)
                / (run.members().size() + neighbour.members().size());
        return run.mean()
                .add(neighbour.mean().subtract(run.mean()).multiply(BigDecimal.valueOf(share)))
                .setScale(run.scale(), RoundingMode.HALF_EVEN);
    }

    /** The point, or the number's first digits if those are nearer to it, as they are beside a wide gap. */
    private static BigDecimal nearer(BigDecimal number, BigDecimal point) {
        BigDecimal rounded = number.round(new MathContext(DIGITS_ALONE, RoundingMode.HALF_EVEN));
        return rounded.subtract(number).abs().compareTo(point.subtract(number).abs()) < 0 ? rounded : point;
    }

    /** The power of ten of its first digit. */
    private static int magnitude(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }
}
