package dev.tributary.operators.link;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.link.LinkSource;
import dev.tributary.state.link.SourceOverlap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What is expected of a pair of rows before their values are seen.
 *
 * @param odds of a match against strangers
 * @param scarcity by how much they rise because each row has at most one partner, and most others are taken
 * @param kin for each kind, its pairs for each match
 * @param counted whether the kin were counted within the two sources, where no match can be mistaken for them
 * @param ignored the fields that are no evidence
 */
record PairPrior(double odds, double scarcity, List<Double> kin, boolean counted, List<Integer> ignored) {
    /**
     * One pair of each kind of kin is not counted, so that no pair is the evidence for its own kind.
     *
     * @param kinWithin the pairs of each kind within the first source and within the second, added up
     */
    static PairPrior of(SourceOverlap overlap, LinkSource first, LinkSource second, double[] kinWithin) {
        LinkParameters.Priors priors = LinkParameters.PRIORS;
        boolean within = overlap.first() == overlap.second();
        double pairs = within ? first.rows() * (first.rows() - 1.0) / 2 : (double) first.rows() * second.rows();
        double smaller = Math.min(first.rows(), second.rows());
        double matches = Math.max(overlap.matches(), Math.max(priors.fewestMatches(), priors.leastOverlap() * smaller));
        boolean oneToOne = !within && !first.duplicates() && !second.duplicates();
        double scarcity = oneToOne ? 1 / (unmatched(matches, first) * unmatched(matches, second)) : 1;
        boolean counted = oneToOne && kinWithin[Kin.RELATIVE.index()] >= LinkParameters.KINSHIP.households();
        return new PairPrior(
                matches / Math.max(pairs, 2 * matches),
                scarcity,
                IntStream.range(0, kinWithin.length)
                        .mapToDouble(kind -> counted
                                ? Math.min(overlap.kin().get(kind), kinWithin[kind]) + 1
                                : overlap.kin().get(kind) - 1)
                        .mapToObj(count -> Math.max(count, LinkParameters.KINSHIP.fewest()) / matches)
                        .toList(),
                counted,
                overlap.ignored());
    }

    /** For a source that the model was not fitted on: few matches, as many relatives, and its own record numbers. */
    static PairPrior unseen(long rows, List<LinkField> fields) {
        double twins = LinkParameters.KINSHIP.initial();
        return new PairPrior(
                LinkParameters.PRIORS.unseenOverlap() / Math.max(rows, LinkParameters.FITTING.sampleOfSource()),
                1,
                List.of(1.0, twins, twins),
                false,
                recordNumbers(fields));
    }

    static List<Integer> recordNumbers(List<LinkField> fields) {
        return IntStream.range(0, fields.size())
                .filter(field -> fields.get(field).role() == LinkRole.RECORD_NUMBER)
                .boxed()
                .toList();
    }

    /** The levels without those of the ignored fields. */
    Level[] mask(Level[] levels) {
        Level[] masked = ignored.isEmpty() ? levels : levels.clone();
        ignored.forEach(field -> masked[field] = Level.MISSING);
        return masked;
    }

    private static double unmatched(double matches, LinkSource source) {
        return Math.max(LinkParameters.PRIORS.leastUnmatched(), 1 - matches / source.rows());
    }
}
