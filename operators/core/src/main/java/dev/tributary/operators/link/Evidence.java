package dev.tributary.operators.link;

/**
 * What an agreement is worth.
 *
 * @param ratios by field, how many times likelier its level is for a match than for strangers
 * @param strangers how many times likelier than a match it is that the two are strangers
 * @param kin the same for each kind of kin
 * @param verifiable whether both rows have an identifier
 */
@SuppressWarnings("ArrayRecordComponent") // One is made for each pair in each iteration, and none is compared.
record Evidence(double[] ratios, double strangers, double[] kin, boolean verifiable) {
    /** Of a match against all else. */
    double odds() {
        return 1 / Math.max(strangers + allKin(), Double.MIN_NORMAL);
    }

    /** The same for two rows that have no other partner. */
    double odds(PairPrior prior) {
        double kinLeft = prior.counted() ? allKin() / prior.scarcity() : allKin();
        return 1 / Math.max(strangers / prior.scarcity() + kinLeft, Double.MIN_NORMAL);
    }

    double allKin() {
        double sum = 0;
        for (double kind : kin) {
            sum += kind;
        }
        return sum;
    }

    static double probability(double odds) {
        return odds / (1 + odds);
    }
}
