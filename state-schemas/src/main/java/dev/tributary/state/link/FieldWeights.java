package dev.tributary.state.link;

import java.util.List;

/**
 * What was learned about one field.
 *
 * @param m for each level of agreement, its probability between two rows of one entity
 * @param u the same between strangers
 * @param impliedBy for each earlier field, how often its agreement between strangers brings this one's with it, as a
 *     postal code brings the town
 * @param lostWith for each earlier field, how often its difference within an entity brings this one's with it, as in a
 *     move
 * @param sharedByKin how often relatives, or related things, have the value in common
 */
public record FieldWeights(
        List<Double> m,
        List<Double> u,
        TermFrequencies values,
        List<Double> impliedBy,
        List<Double> lostWith,
        double sharedByKin) {}
