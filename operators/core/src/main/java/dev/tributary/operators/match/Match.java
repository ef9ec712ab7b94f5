package dev.tributary.operators.match;

/** A pair that the assignment chose. */
record Match(CandidatePair pair, Standing standing, double score, String why) {
    Match(CandidatePair pair, Standing standing, String why) {
        this(pair, standing, pair.score(), why);
    }

    enum Standing {
        /** The columns may be merged unasked. */
        ACCEPTED,
        PROPOSED,
        /** Proposed for want of anything better, and so no evidence that the tables are alike. */
        SUSPECTED
    }

    static Match proposed(CandidatePair pair, String why) {
        return new Match(pair, Standing.PROPOSED, why);
    }

    boolean accepted() {
        return standing == Standing.ACCEPTED;
    }
}
