package dev.tributary.operators.link;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbers in a thing's name, such as a dose, a size or a model. */
final class NameNumbers {
    private static final Pattern THOUSANDS = Pattern.compile("(?<![\\d.,])([1-9]\\d{0,2})[.,](\\d{3})(?!\\d)");
    private static final Pattern EMPTY_FRACTION = Pattern.compile("(?<=\\d)[.,]0+(?![\\d.,])");
    private static final Pattern POINT = Pattern.compile("(?<=\\d)[.,](?=\\d)");
    private static final Pattern WITH_UNIT = Pattern.compile("(\\d+(?:\\.\\d+)*) ?(\\p{L}*)");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final CharMatcher ZERO = CharMatcher.is('0');

    /** @param byUnit by the word that follows them */
    private record Numbers(List<String> all, SetMultimap<String, String> byUnit) {}

    private NameNumbers() {}

    /** As {@link Folding#spaced}, but a fraction keeps its point, so that 2.5 is neither 25 nor 5. */
    static String spaced(String text) {
        String whole = EMPTY_FRACTION
                .matcher(THOUSANDS.matcher(text).replaceAll("$1$2"))
                .replaceAll("");
        return String.join(".", POINT.splitAsStream(whole).map(Folding::spaced).toList());
    }

    /** Whether each of two {@link #spaced} names has a number that the other lacks, or another one before the same word. */
    static boolean conflict(String one, String other) {
        if (!Folding.hasDigit(one)
                || !Folding.hasDigit(other)
                || one.replace(" ", "").equals(other.replace(" ", ""))) {
            return false;
        }
        Numbers a = read(one);
        Numbers b = read(other);
        return (hasOwn(a.all(), b.all()) && hasOwn(b.all(), a.all()))
                || a.byUnit().keySet().stream()
                        .anyMatch(unit -> !unit.isEmpty()
                                && b.byUnit().containsKey(unit)
                                && Collections.disjoint(
                                        a.byUnit().get(unit), b.byUnit().get(unit)));
    }

    private static boolean hasOwn(List<String> numbers, List<String> others) {
        return numbers.stream()
                .anyMatch(number -> Collections.frequency(numbers, number) > Collections.frequency(others, number)
                        && others.stream().noneMatch(other -> isYearOf(number, other) || isYearOf(other, number)));
    }

    /** 99 may stand for 1999. */
    private static boolean isYearOf(String brief, String year) {
        return YEAR.matcher(year).matches()
                && ZERO.trimLeadingFrom(year.substring(2)).equals(brief);
    }

    private static Numbers read(String name) {
        Numbers numbers = new Numbers(new ArrayList<>(), HashMultimap.create());
        for (Matcher found = WITH_UNIT.matcher(name); found.find(); ) {
            String digits = ZERO.trimLeadingFrom(found.group(1));
            String number = digits.contains(".") ? ZERO.trimTrailingFrom(digits) : digits;
            numbers.all().add(number);
            if (!YEAR.matcher(number).matches()) {
                numbers.byUnit().put(found.group(2), number);
            }
        }
        return numbers;
    }
}
