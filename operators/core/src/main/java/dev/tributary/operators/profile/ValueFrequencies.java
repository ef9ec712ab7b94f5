package dev.tributary.operators.profile;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;

/** How the rows divide among some texts, which are kept only as hashes so that comparing two columns is quick. */
final class ValueFrequencies {
    /** Multiples of this add up exactly, so a sum does not depend on the order of keyed hashes. */
    private static final double GRAIN = 0x1p-48;

    private final long[] hashes;
    private final double[] shares;

    ValueFrequencies(Map<Long, ? extends Number> byHash) {
        hashes = byHash.keySet().stream().mapToLong(Long::longValue).sorted().toArray();
        shares = Arrays.stream(hashes)
                .mapToDouble(hash -> Math.rint(requireNonNull(byHash.get(hash)).doubleValue() / GRAIN) * GRAIN)
                .toArray();
    }

    static ValueFrequencies ofTexts(Map<String, Double> byText) {
        Map<Long, Double> byHash = new HashMap<>();
        byText.forEach((text, share) -> byHash.merge(ValueText.hash(text), share, Double::sum));
        return new ValueFrequencies(byHash);
    }

    /**
     * What two sides have in common.
     *
     * @param count the texts that both have
     * @param mine the share of this side's rows that have one of them
     * @param agreed the share of rows on which the two can agree
     */
    record Common(int count, double mine, double theirs, double agreed) {
        Common plus(Common more) {
            return new Common(
                    count + more.count,
                    Math.min(1, mine + more.mine),
                    Math.min(1, theirs + more.theirs),
                    Math.min(1, agreed + more.agreed));
        }
    }

    /** Counts only the texts whose hashes are at most {@code limit}; the shares are of all. */
    Common common(ValueFrequencies other, long limit) {
        int count = 0;
        double mine = 0;
        double theirs = 0;
        double agreed = 0;
        int i = 0;
        int j = 0;
        while (i < hashes.length && j < other.hashes.length) {
            int order = Long.compare(hashes[i], other.hashes[j]);
            if (order == 0) {
                count += hashes[i] <= limit ? 1 : 0;
                mine += shares[i];
                theirs += other.shares[j];
                agreed += Math.min(shares[i], other.shares[j]);
            }
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return new Common(count, Math.min(1, mine), Math.min(1, theirs), Math.min(1, agreed));
    }

    Common common(ValueFrequencies other) {
        return common(other, Long.MAX_VALUE);
    }

    int countUpTo(long limit) {
        int index = Arrays.binarySearch(hashes, limit);
        return index < 0 ? -index - 1 : index + 1;
    }

    boolean contains(long hash) {
        return Arrays.binarySearch(hashes, hash) >= 0;
    }

    DoubleStream shares() {
        return Arrays.stream(shares);
    }
}
