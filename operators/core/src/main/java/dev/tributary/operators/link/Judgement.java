package dev.tributary.operators.link;

import org.jspecify.annotations.Nullable;

/**
 * What the model makes of two rows, or of two entities, without regard to any third.
 *
 * @param objection why they may not be linked without a review, however probable the match
 */
record Judgement(
        Agreement agreement,
        PairPrior prior,
        Evidence evidence,
        @Nullable String objection) {
    double odds() {
        return evidence.odds(prior);
    }

    double probability() {
        return Evidence.probability(odds());
    }

    /** Whether strangers are all but ruled out. */
    boolean isBeyondChance() {
        return Evidence.probability(1 / evidence.strangers()) >= LinkParameters.GRADES.beyondChance();
    }

    boolean links() {
        return objection == null && probability() >= LinkParameters.GRADES.linked();
    }
}
