package dev.tributary.operators.stage.rowstore;

/**
 * The timestamps of a view's records. Each has a commit time and a <em>round</em>, which stands for the last barrier that its
 * sender has passed. An aborted checkpoint's barrier reaches only some operators, and the others notice that by the round.
 */
public final class FeedStamps {
    /** The time of a change that belongs to no commit. */
    public static final long UNDATED = 0;

    /** The round before the first barrier. */
    public static final int FIRST_ROUND = 0;

    /** The round of what an operator sends after it has missed a barrier. */
    public static final int NO_ROUND = 1023;

    private static final int TIME_BITS = 53;
    private static final long LATEST = (1L << TIME_BITS) - 1;

    private FeedStamps() {}

    public static long of(int round, long time) {
        return ((long) round << TIME_BITS) | time;
    }

    /** The nearest time that a stamp can hold, from 1970 to 2255. */
    static long fit(long micros) {
        return Math.max(UNDATED + 1, Math.min(micros, LATEST));
    }

    public static long time(long stamp) {
        return stamp & LATEST;
    }

    public static int round(long stamp) {
        return (int) (stamp >>> TIME_BITS);
    }

    public static int roundAfter(long checkpoint) {
        return (int) (checkpoint % (NO_ROUND - 1)) + 1;
    }
}
