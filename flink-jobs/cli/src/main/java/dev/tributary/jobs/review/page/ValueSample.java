package dev.tributary.jobs.review.page;

import java.util.List;

/**
 * Some values of a column, the commonest first.
 *
 * @param from the source tables behind it
 * @param complete whether these are all the values of the sample
 * @param range about the least and the greatest, if they are numbers
 */
record ValueSample(String name, String from, boolean masked, List<Share> values, boolean complete, List<String> range) {
    /** @param share of the sampled rows that have a value */
    record Share(String value, double share) {}
}
