package dev.tributary.jobs.review.page;

import java.util.Locale;

/** Counts in sentences. */
final class Wording {
    private Wording() {}

    /** Such as "1 row" and "1,200 rows". */
    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
