package dev.tributary.operators.link;

/** Two rows that share a block, with what the fit believes of them so far. */
final class TrainingPair {
    /** Positions in the {@link BlockSample}. */
    final int first;

    final int second;
    final Features a;
    final Features b;

    /** The {@link SourcePriors#number} of their sources. */
    final int sources;

    final double weight;

    /** Of all fields, also of those that are ignored between the two sources. */
    final Level[] levels;

    /** The probability that the two are one entity. */
    double match;

    /** Whether they have one of the {@link Conflicts}, so that the fit must not learn from them as a match. */
    boolean conflicts;

    TrainingPair(BlockSample sample, int first, int second, int sources, double weight, Level[] levels) {
        this.first = first;
        this.second = second;
        a = sample.rows.get(first);
        b = sample.rows.get(second);
        this.sources = sources;
        this.weight = weight;
        this.levels = levels;
    }

    /** How many matches it stands for. */
    double matches() {
        return weight * match;
    }

    boolean isLinked() {
        return match >= LinkParameters.GRADES.linked();
    }

    boolean isWithinSource() {
        return a.id().source().equals(b.id().source());
    }
}
