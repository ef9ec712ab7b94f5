package dev.tributary.operators.link;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.TermFrequencies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Measures how rows of different entities agree: by chance, and because one field follows from another. */
final class Strangers {
    private static final int PAIRS_PER_FIELD = 1500;

    @SuppressWarnings("ArrayRecordComponent") // No pair is compared with another.
    private record Pair(int first, int second, Level[] levels) {}

    private final List<LinkField> fields;
    private final List<Features> sample;
    private final List<Pair> random = new ArrayList<>();

    /** For each field, pairs that are equal in it. */
    private final List<List<Pair>> equal = new ArrayList<>();

    /** @param sample in an order that has nothing to do with the values */
    Strangers(List<LinkField> fields, List<Features> sample) {
        this.fields = fields;
        this.sample = sample;
        RowComparer comparer = new RowComparer(fields);
        int most = LinkParameters.FITTING.randomPairs();
        for (int gap = 1; gap < sample.size() && random.size() < most; gap++) {
            for (int row = gap; row < sample.size() && random.size() < most; row++) {
                random.add(new Pair(row - gap, row, comparer.compare(sample.get(row - gap), sample.get(row))));
            }
        }
        for (int field = 0; field < fields.size(); field++) {
            List<Pair> pairs = new ArrayList<>();
            Map<String, Integer> last = new HashMap<>();
            for (int row = 0; row < sample.size(); row++) {
                String value = sample.get(row).value(field);
                Integer previous = value == null ? null : last.put(value, row);
                if (previous != null && pairs.size() < PAIRS_PER_FIELD) {
                    pairs.add(new Pair(previous, row, comparer.compare(sample.get(previous), sample.get(row))));
                }
            }
            equal.add(pairs);
        }
    }

    /** The probability of each level between random rows of different entities. */
    double[] chance(int field, int[] entities, TermFrequencies values) {
        double[] counts = new double[Level.COUNT + 1];
        random.stream()
                .filter(pair -> entities[pair.first()] != entities[pair.second()])
                .forEach(pair -> counts[pair.levels()[field].index()]++);
        double compared = Arrays.stream(counts, 0, Level.COUNT).sum();
        double exact = Frequencies.chance(values);
        double[] chance = new double[Level.COUNT];
        // A level that no pair showed is taken to be a few times as common as equality, but at most as one such pair.
        Arrays.setAll(
                chance,
                level -> (counts[level] + 1) / (compared + Math.max(2, 1 / (exact * (level + 1) * (level + 1)))));
        chance[Level.EXACT.index()] = exact;
        chance[Level.DIFFERENT.index()] = (counts[Level.DIFFERENT.index()] + 1) / (compared + 1);
        return chance;
    }

    /** The share of random pairs with a value that agree at least faintly. */
    double anyAgreement(int field) {
        return random.stream()
                .map(pair -> pair.levels()[field])
                .filter(level -> level != Level.MISSING)
                .mapToInt(level -> level == Level.DIFFERENT ? 0 : 1)
                .average()
                .orElse(0);
    }

    /** For each field and each earlier one, how often strangers agree in it because they agree in the earlier one. */
    double[][] dependences(Scorer scorer, SourcePriors priors, List<TermFrequencies> frequencies) {
        double[][] implied = new double[fields.size()][];
        Arrays.setAll(implied, double[]::new);
        double[] chance = IntStream.range(0, fields.size())
                .mapToDouble(field -> random.stream()
                        .map(pair -> pair.levels()[field])
                        .filter(level -> level != Level.MISSING)
                        .mapToInt(level -> level.agrees() ? 1 : 0)
                        .average()
                        .orElse(0))
                .toArray();
        for (int earlier = 0; earlier < fields.size(); earlier++) {
            double[] compared = new double[fields.size()];
            double[] agreed = new double[fields.size()];
            for (Pair pair : equal.get(earlier)) {
                Features a = sample.get(pair.first());
                Features b = sample.get(pair.second());
                PairPrior prior = priors.of(a, b);
                Agreement agreement = Agreement.of(prior.mask(pair.levels()), a, b, frequencies);
                for (int field = earlier + 1; field < fields.size(); field++) {
                    Level level = pair.levels()[field];
                    if (level != Level.MISSING
                            && !fields.get(field).role().isLasting()
                            && areStrangers(scorer.weigh(agreement.without(field), prior))) {
                        compared[field]++;
                        agreed[field] += level.agrees() ? 1 : 0;
                    }
                }
            }
            for (int field = earlier + 1; field < fields.size(); field++) {
                implied[field][earlier] =
                        excess(agreed[field], compared[field], chance[field], assumed(fields, field, earlier));
            }
        }
        return implied;
    }

    /** It is judged without the field in question, or only those who differ in that would count as strangers. */
    private static boolean areStrangers(Evidence evidence) {
        return evidence.strangers() * LinkParameters.GRADES.candidate() > 1 + evidence.allKin();
    }

    /** The dependence of two fields before any row is seen. */
    static double assumed(List<LinkField> fields, int field, int earlier) {
        return fields.get(field).role().isAddress()
                        && fields.get(earlier).role().isAddress()
                ? LinkParameters.PRIORS.addressDependence()
                : 0;
    }

    /** The share of trials that hit for another reason than chance, less two standard deviations, and drawn to a prior. */
    static double excess(double hits, double trials, double chance, double prior) {
        double expected = trials * chance;
        double beyond = Math.max(0, hits - expected - 2 * Math.sqrt(expected * (1 - chance)) - 1);
        double strength = LinkParameters.PRIORS.strength() / 4;
        return (beyond + strength * prior) / (trials - expected + strength);
    }
}
