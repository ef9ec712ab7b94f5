package dev.tributary.state.link;

import java.util.List;

/**
 * What the pairs of rows of two sources are expected to hold. For the pairs within one source, both are that source.
 *
 * @param first the position of a source in the model, which is not after {@code second}
 * @param matches how many pairs are one entity
 * @param kin how many are relatives, twins and namesakes, in that order
 * @param ignored the positions of the fields that say nothing between these sources, such as their own record numbers
 */
public record SourceOverlap(int first, int second, double matches, List<Double> kin, List<Integer> ignored) {}
