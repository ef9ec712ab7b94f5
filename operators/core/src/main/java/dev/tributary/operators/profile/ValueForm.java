package dev.tributary.operators.profile;

import com.google.common.base.CharMatcher;

/** A value's length, case and punctuation without its letters and digits: {@code Aaa A'Aaaa}, {@code 111-11-1111}. */
public final class ValueForm {
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher CONTENT = CharMatcher.forPredicate(
            c -> Character.isAlphabetic(c) || Character.isDigit(c) || Character.isSurrogate(c));

    private ValueForm() {}

    /** Digits become ones, so that the form of a date is a date. A first digit of zero stays, since it tells a code from a number. */
    public static String of(String value) {
        StringBuilder form = new StringBuilder();
        int start = 0;
        while (start < value.length()) {
            int end = CONTENT.negate().indexIn(value, start);
            end = end < 0 ? value.length() : end;
            if (end == start) {
                form.append(value.charAt(start++));
            } else {
                form.append(ofRun(value.substring(start, end), start == DIGIT.indexIn(value)));
                start = end;
            }
        }
        return form.toString();
    }

    private static String ofRun(String run, boolean first) {
        String rest = "1".repeat(run.length() - 1);
        if (DIGIT.matchesAllOf(run)) {
            return (first && run.charAt(0) == '0' ? "0" : "1") + rest;
        }
        if (DIGIT.matchesAnyOf(run)) {
            // Where the letters stand among the digits of a long id would tell it from all others.
            return (run.chars().anyMatch(Character::isUpperCase) ? "A" : "a") + rest;
        }
        StringBuilder letters = new StringBuilder();
        run.chars().forEach(c -> letters.append(Character.isUpperCase(c) ? 'A' : 'a'));
        return letters.toString();
    }
}
