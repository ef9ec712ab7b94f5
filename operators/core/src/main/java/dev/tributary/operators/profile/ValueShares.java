package dev.tributary.operators.profile;

import com.google.common.primitives.Doubles;
import dev.tributary.state.mapping.ColumnSketch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How the rows divide among a column's values. Two clear values are compared by their text, so that they meet whatever
 * secret their sketches were made with. A hidden one is compared by its keyed hash.
 */
final class ValueShares {
    private final ValueFrequencies clear;
    private final ValueFrequencies hidden;

    /** The clear values once more, by their keyed hashes. One that only a rule has brought in has none. */
    private final ValueFrequencies keyed;

    private final Map<String, Long> hashes = new HashMap<>();

    ValueShares(List<SampledValue> values, double total, ColumnSketch sketch) {
        sketch.counts()
                .filter(count -> sketch.redaction() != null && !count.hidden())
                .forEach(count -> hashes.put(ValueText.key(count.value()), count.hash()));
        Map<String, Double> byKey = new HashMap<>();
        Map<Long, Double> byHiddenHash = new HashMap<>();
        Map<Long, Double> byClearHash = new HashMap<>();
        for (SampledValue value : values) {
            double share = value.rows() / total;
            if (value.hidden()) {
                byHiddenHash.merge(value.hash(), share, Double::sum);
                continue;
            }
            String key = ValueText.key(value.text());
            byKey.merge(key, share, Double::sum);
            Long hash = hashes.get(key);
            if (hash != null) {
                byClearHash.merge(hash, share, Double::sum);
            }
        }
        clear = ValueFrequencies.ofTexts(byKey);
        hidden = new ValueFrequencies(byHiddenHash);
        keyed = new ValueFrequencies(byClearHash);
    }

    /** Counts only the values whose hashes are at most {@code limit}; the shares are of all. */
    ValueFrequencies.Common common(ValueShares other, long limit) {
        return clear.common(other.clear, limit)
                .plus(hidden.common(other.hidden, limit))
                .plus(hidden.common(other.keyed, limit))
                .plus(keyed.common(other.hidden, limit));
    }

    ValueFrequencies.Common common(ValueShares other) {
        return common(other, Long.MAX_VALUE);
    }

    int countUpTo(long limit) {
        return clear.countUpTo(limit) + hidden.countUpTo(limit);
    }

    /** Whether the other has one of this side's clear values, in clear or hidden. */
    boolean isIn(String value, ValueShares other) {
        String key = ValueText.key(value);
        Long hash = hashes.get(key);
        return other.clear.contains(ValueText.hash(key)) || (hash != null && other.hidden.contains(hash));
    }

    /** The shares from the largest down. */
    double[] ranked() {
        double[] ranked = Stream.of(clear, hidden)
                .flatMapToDouble(ValueFrequencies::shares)
                .toArray();
        Doubles.sortDescending(ranked);
        return ranked;
    }
}
