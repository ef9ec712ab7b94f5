package dev.tributary.benchmarks.speed;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Generates people in households. Each follows from its number, so a larger population starts with the smaller one.
 *
 * <p>As in life, a few names are very common and most are rare. Relatives share a surname, an address and a telephone. One row in
 * a hundred is "John Doe", born on 1 January 1900, and one in twenty has the clinic's telephone number.
 */
final class Population {
    static final String TABLE = "CREATE TABLE patient (id bigint PRIMARY KEY, first_name text, last_name text,"
            + " birth_date date, sex text, street text, zip text, phone text, ssn text)";

    private static final int HOUSEHOLD = 3;
    private static final String CONSONANTS = "bdfghklmnprstvwz";
    private static final String VOWELS = "aeiou";

    private Population() {}

    /** A person's values after the id. With {@code slips}, each has a chance of being missing or mistyped. */
    static List<@Nullable String> person(long number, boolean slips) {
        SplittableRandom family = new SplittableRandom(-1 - number / HOUSEHOLD);
        SplittableRandom own = new SplittableRandom(number);
        int given = skewed(own, 3_000);
        List<@Nullable String> values = Arrays.asList(
                word(given, 1),
                word(skewed(family, 100_000), 2),
                LocalDate.of(1930, 1, 1).plusDays(own.nextInt(34_000)).toString(),
                given % 2 == 0 ? "F" : "M",
                (1 + family.nextInt(2_000)) + " " + word(family.nextInt(20_000), 3) + " Street",
                Integer.toString(10_000 + family.nextInt(2_000)),
                Long.toString(2_000_000_000L + family.nextLong(7_000_000_000L)),
                String.format(
                        Locale.ROOT,
                        "%03d-%02d-%04d",
                        1 + own.nextInt(660),
                        1 + own.nextInt(99),
                        1 + own.nextInt(9_999)));
        SplittableRandom clerk = slips ? own.split().split() : own.split();
        if (clerk.nextInt(100) == 0) {
            return Arrays.asList("John", "Doe", "1900-01-01", "M", null, null, null, null);
        }
        values.set(6, clerk.nextInt(20) == 0 ? "5550100100" : values.get(6));
        values.set(7, clerk.nextInt(5) < 2 ? null : values.get(7));
        for (int column = 0; slips && column < values.size(); column++) {
            String value = values.get(column);
            int luck = clerk.nextInt(100);
            if (luck < 3) {
                values.set(column, null);
            } else if (luck < 9 && value != null && column != 2) {
                char[] letters = value.toCharArray();
                int at = clerk.nextInt(letters.length);
                ArrayUtils.swap(letters, at, Math.max(at - 1, 0));
                values.set(column, new String(letters));
            }
        }
        return values;
    }

    /** The first of 3,000 comes up about once in a hundred draws. */
    private static int skewed(SplittableRandom random, int bound) {
        return (int) (20 * Math.pow(1 + bound / 20.0, random.nextDouble())) - 20;
    }

    private static String word(int rank, int kind) {
        SplittableRandom random = new SplittableRandom(((long) kind << 40) + rank);
        StringBuilder word = new StringBuilder();
        for (int syllables = 3 + random.nextInt(2); syllables > 0; syllables--) {
            word.append(CONSONANTS.charAt(random.nextInt(CONSONANTS.length())));
            word.append(VOWELS.charAt(random.nextInt(VOWELS.length())));
        }
        return StringUtils.capitalize(word.toString());
    }
}
