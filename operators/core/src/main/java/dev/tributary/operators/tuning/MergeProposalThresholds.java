package dev.tributary.operators.tuning;

/**
 * When {@code plan} proposes to merge tables that are about one subject, but too unlike to merge unasked.
 *
 * @param leastPairs the fewest pairs of columns, accepted or proposed
 * @param leastShare the least share of the narrower table's columns that those make up
 */
public record MergeProposalThresholds(int leastPairs, double leastShare) {
    static final MergeProposalThresholds DEFAULT =
            new MergeProposalThresholds(/* leastPairs= */ 3, /* leastShare= */ 0.25);
}
