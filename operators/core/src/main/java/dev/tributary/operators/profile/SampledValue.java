package dev.tributary.operators.profile;

/**
 * One of a sketch's values.
 *
 * @param text the value or, if it is hidden, its form
 * @param rows how many sampled rows have it, or are represented by it
 * @param hash its keyed hash, if it is hidden
 */
public record SampledValue(String text, double rows, boolean hidden, long hash) {
    static SampledValue clear(String text, double rows) {
        return new SampledValue(text, rows, false, 0);
    }
}
