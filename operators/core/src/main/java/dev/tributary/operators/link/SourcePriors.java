package dev.tributary.operators.link;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkSource;
import dev.tributary.state.link.SourceOverlap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the prior of any two sources, also of those that the model has never seen. */
final class SourcePriors {
    private final List<LinkSource> sources;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<Integer, PairPrior> priors = new ConcurrentHashMap<>();
    private final PairPrior unseen;

    /** By source and kind. */
    private final double[][] kinWithin;

    SourcePriors(List<LinkField> fields, List<LinkSource> sources, List<SourceOverlap> overlaps) {
        this.sources = sources;
        sources.forEach(source -> positions.put(source.name(), positions.size()));
        kinWithin = new double[sources.size()][Kin.ALL.size()];
        overlaps.stream()
                .filter(overlap -> overlap.first() == overlap.second())
                .forEach(overlap -> Arrays.setAll(kinWithin[overlap.first()], overlap.kin()::get));
        overlaps.forEach(overlap -> priors.put(number(overlap.first(), overlap.second()), prior(overlap)));
        unseen = PairPrior.unseen(sources.stream().mapToLong(LinkSource::rows).sum(), fields);
    }

    PairPrior of(Features a, Features b) {
        int number = number(a, b);
        return number < 0 ? unseen : of(number);
    }

    /** Sources in which the fit met no similar rows expect the fewest matches. */
    PairPrior of(int number) {
        return priors.computeIfAbsent(
                number,
                any -> prior(new SourceOverlap(
                        number / sources.size(),
                        number % sources.size(),
                        0,
                        List.of(0.0, 0.0, 0.0),
                        unseen.ignored())));
    }

    /** A number for the two rows' sources, in either order. It is negative if one is not known. */
    int number(Features a, Features b) {
        int first = position(a);
        int second = position(b);
        return first < 0 || second < 0 ? -1 : number(Math.min(first, second), Math.max(first, second));
    }

    int position(Features row) {
        return positions.getOrDefault(row.id().source(), -1);
    }

    /** Whether the source is known to hold an entity only once. */
    boolean isFreeOfDuplicates(String source) {
        Integer position = positions.get(source);
        return position != null && !sources.get(position).duplicates();
    }

    private int number(int first, int second) {
        return first * sources.size() + second;
    }

    private PairPrior prior(SourceOverlap overlap) {
        double[] kin = new double[Kin.ALL.size()];
        Arrays.setAll(kin, kind -> kinWithin[overlap.first()][kind] + kinWithin[overlap.second()][kind]);
        return PairPrior.of(overlap, sources.get(overlap.first()), sources.get(overlap.second()), kin);
    }
}
