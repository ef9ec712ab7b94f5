package dev.tributary.operators.link;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Dates as eight characters, yyyymmdd, with a question mark for each digit that is not known. */
final class LinkDates {
    private static final Splitter NUMBERS =
            Splitter.on(CharMatcher.inRange('0', '9').negate()).omitEmptyStrings();
    private static final Set<String> PLACEHOLDERS = Set.of("19000101", "18991230", "18000101", "17530101", "00010101");
    private static final List<String> MONTHS = Folding.words("jan feb mar apr may jun jul aug sep oct nov dec");
    private static final String UNKNOWN = "??";

    /** The fewest years between a parent and a child. */
    private static final int GENERATION = 15;

    private LinkDates() {}

    /** A date that cannot be, such as one in month 13, is kept, since it is a slip away from the right one. */
    static String normalize(String text) {
        List<String> numbers = NUMBERS.splitToList(text);
        if (numbers.isEmpty()) {
            return "";
        }
        String first = numbers.get(0);
        if (first.length() == 8) {
            return first.substring(4, 6).compareTo("19") >= 0
                            && first.substring(2, 4).compareTo("12") <= 0
                    ? of(first.substring(4), first.substring(2, 4), first.substring(0, 2))
                    : of(first.substring(0, 4), first.substring(4, 6), first.substring(6));
        }
        if (first.length() == 4) {
            return of(first, numbers.size() > 1 ? numbers.get(1) : "", numbers.size() > 2 ? numbers.get(2) : "");
        }
        if (numbers.size() < 3) {
            String month = namedMonth(text);
            return numbers.size() == 2 && !month.isEmpty() ? of(numbers.get(1), month, first) : "";
        }
        boolean dayFirst = text.indexOf('.') >= 0 || (first.length() == 2 && first.compareTo("12") > 0);
        return dayFirst ? of(numbers.get(2), numbers.get(1), first) : of(numbers.get(2), first, numbers.get(1));
    }

    /** A part that is not known is empty. */
    static String of(String year, String month, String day) {
        String century = year.length() == 2 ? UNKNOWN + year : UNKNOWN + UNKNOWN;
        String date = (year.length() == 4 ? year : century) + twoDigits(month) + twoDigits(day);
        return date.equals("????????")
                        || date.startsWith("0000")
                        || date.startsWith("9999")
                        || PLACEHOLDERS.contains(date)
                ? ""
                : date;
    }

    /** Whether the date is whole, and one that a calendar may have. */
    static boolean isPlausible(String date) {
        return date.length() == 8
                && (date.startsWith(UNKNOWN) || within(number(date, 0, 4), 1000, 2200))
                && within(number(date, 4, 6), 1, 12)
                && within(number(date, 6, 8), 1, 31);
    }

    /** The day and the month, the lesser first, so that it does not matter which is which. */
    static String dayAndMonth(String date) {
        String month = date.substring(4, 6);
        String day = date.substring(6);
        return month.compareTo(day) <= 0 ? month + day : day + month;
    }

    static Level compare(String one, String other) {
        boolean centuries = one.charAt(0) != '?' && other.charAt(0) != '?';
        String a = centuries ? one : "19" + one.substring(2);
        String b = centuries ? other : "19" + other.substring(2);
        if (a.equals(b)) {
            return Level.EXACT;
        }
        boolean year = a.regionMatches(0, b, 0, 4);
        boolean month = a.regionMatches(4, b, 4, 2);
        boolean day = a.regionMatches(6, b, 6, 2);
        if (a.indexOf('?') >= 0 || b.indexOf('?') >= 0) {
            long clashes = IntStream.range(0, 8)
                    .filter(i -> a.charAt(i) != b.charAt(i) && a.charAt(i) != '?' && b.charAt(i) != '?')
                    .count();
            return clashes == 0 ? Level.PARTIAL : clashes == 1 ? Level.FAINT : Level.DIFFERENT;
        }
        if (year && dayAndMonth(a).equals(dayAndMonth(b))) {
            return Level.VARIANT;
        }
        if (Spellings.within(a, b, 1)) {
            return Level.SLIP;
        }
        int years = Math.abs(number(a, 0, 4) - number(b, 0, 4));
        int months = Math.abs(number(a, 4, 6) - number(b, 4, 6));
        int days = Math.abs(number(a, 6, 8) - number(b, 6, 8));
        if ((year && (month || day))
                || (month && day && years < GENERATION && !a.endsWith("0101"))
                || (years <= 1 && months <= 1 && days <= 3)) {
            return Level.CLOSE;
        }
        if (year && (a.endsWith("0101") || b.endsWith("0101"))) {
            return Level.PARTIAL;
        }
        return (month && day) || years <= 1 || Spellings.within(a, b, 2) ? Level.FAINT : Level.DIFFERENT;
    }

    /** Whether two people born on these dates may be a parent and a child. */
    static boolean areGenerationApart(String one, String other) {
        return one.charAt(0) != '?'
                && other.charAt(0) != '?'
                && Math.abs(number(one, 0, 4) - number(other, 0, 4)) >= GENERATION;
    }

    private static String namedMonth(String text) {
        String letters = Folding.letters(text);
        return IntStream.range(0, MONTHS.size())
                .filter(month -> letters.contains(MONTHS.get(month)))
                .mapToObj(month -> String.valueOf(month + 1))
                .findFirst()
                .orElse("");
    }

    private static String twoDigits(String number) {
        String padded = number.length() == 1 ? "0" + number : number;
        return padded.length() != 2 || padded.equals("00") ? UNKNOWN : padded;
    }

    private static int number(String date, int from, int to) {
        int number = 0;
        for (int i = from; i < to; i++) {
            number = 10 * number + date.charAt(i) - '0';
        }
        return number;
    }

    private static boolean within(int number, int least, int most) {
        return number >= least && number <= most;
    }
}
