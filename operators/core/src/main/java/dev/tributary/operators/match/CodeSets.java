package dev.tributary.operators.match;

import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.profile.Values;
import dev.tributary.operators.tuning.CodingThresholds;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.ProfileParameters;
import dev.tributary.state.mapping.Concept.Trait;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds positive evidence that two columns use different codes. Merely having other frequent values is none. */
final class CodeSets {
    private static final ProfileParameters PROFILES = MatchParameters.DEFAULT.profiles();
    private static final CodingThresholds CODING = MatchParameters.DEFAULT.coding();

    private CodeSets() {}

    /** Numbers are another set if they are shifted, as 0/1 against 1/2, or one has gaps, as 3/6/7 against 1/2/3. */
    static boolean otherNumbers(ProfiledColumn a, ProfiledColumn b) {
        Values left = a.values();
        Values right = b.values();
        if (a.identifier() || left.numbers().isEmpty() || right.numbers().isEmpty()) {
            return false;
        }
        boolean mutual = left.shareOutside(right) > 0 && right.shareOutside(left) > 0;
        if (nominal(a, b)) {
            boolean twoEach = left.distinct() == 2 && right.distinct() == 2;
            return (mutual && twoEach)
                    || (Math.max(left.distinct(), right.distinct()) <= PROFILES.mostCodes()
                            && haveForeignCodes(left, right));
        }
        return mutual
                && small(left)
                && small(right)
                && !a.amount()
                && left.distinct() == right.distinct()
                && haveForeignCodes(left, right)
                && ((left.numbers().quantile(0) <= 0) != (right.numbers().quantile(0) <= 0)
                        || gapped(left) != gapped(right));
    }

    /** Whether the numbers look like the codes of a category. */
    static boolean small(Values values) {
        return values.coded() && !values.numbers().isEmpty() && values.numbers().quantile(1) < CODING.smallNumber();
    }

    /** Whether each has codes that the other lacks, or one has many, beyond what chance explains. */
    static boolean haveForeignCodes(Values left, Values right) {
        double leftOnly = left.shareOutside(right);
        double rightOnly = right.shareOutside(left);
        boolean leftStrays = beyondChance(leftOnly, right);
        boolean rightStrays = beyondChance(rightOnly, left);
        boolean shifted = leftOnly > 0 && rightOnly > 0 && (leftStrays || rightStrays);
        return shifted
                || (leftStrays && leftOnly > CODING.strayShare())
                || (rightStrays && rightOnly > CODING.strayShare());
    }

    /** Whether values of this share would have shown in the other's sample, had they been among its codes. */
    private static boolean beyondChance(double share, Values other) {
        return StrictMath.pow(1 - share, other.present()) < CODING.significance();
    }

    private static boolean gapped(Values values) {
        return values.numbers().quantile(1) - values.numbers().quantile(0) >= values.distinct();
    }

    static boolean nominal(ProfiledColumn a, ProfiledColumn b) {
        return a.has(Trait.NOMINAL) || b.has(Trait.NOMINAL);
    }

    /** Words are another set if they spell one thing in two ways, are of another form, or share no code. */
    static boolean otherWords(ProfiledColumn a, ProfiledColumn b) {
        // Looking for personal values is slow, so it comes last.
        return !a.identifier()
                && !b.identifier()
                && unlikeWords(a, b)
                && SensitiveColumns.of(a).isEmpty();
    }

    private static boolean unlikeWords(ProfiledColumn a, ProfiledColumn b) {
        Values left = a.values();
        Values right = b.values();
        if (!left.numbers().isEmpty() && !right.numbers().isEmpty()) {
            return otherNumbers(a, b);
        }
        if (left.overlap(right) == 0 && (otherForm(left, right) || otherForm(right, left))) {
            return true;
        }
        if (Math.max(left.distinct(), right.distinct()) > PROFILES.mostCodes()
                || (a.has(Trait.OPEN) && !nominal(a, b))) {
            return false;
        }
        List<String> leftOnly = left.outside(right);
        List<String> rightOnly = right.outside(left);
        // Two clinics may have no department in common, but they have an ethnicity or a status.
        boolean universal = nominal(a, b) || a.name().words().contains("status");
        if (universal
                && Math.min(left.distinct(), right.distinct()) > 1
                && left.overlap(right) == 0
                && Collections.disjoint(folded(left), folded(right))
                && haveForeignCodes(left, right)) {
            return true;
        }
        long respelled = leftOnly.stream()
                .filter(own -> rightOnly.stream().anyMatch(other -> oneThing(a, own, other)))
                .count();
        if (!nominal(a, b)) {
            return 2 * respelled > Math.min(leftOnly.size(), rightOnly.size());
        }
        boolean opaque =
                Math.max(left.length(), right.length()) <= CODING.longestOpaqueCode() && !a.means("blood type");
        return respelled > 0
                || (opaque && !leftOnly.isEmpty() && !rightOnly.isEmpty() && haveForeignCodes(left, right));
    }

    private static List<String> folded(Values values) {
        return values.spellings().stream().map(Codes::fold).toList();
    }

    /** Whether one has short codes or digits where the other has words, or both have digits in other patterns. */
    private static boolean otherForm(Values coded, Values other) {
        // One value alone, such as each clinic's own code, shows no form.
        if (coded.distinct() < 2 || coded.length() > CODING.longestCode() || other.length() > CODING.longestCode()) {
            return false;
        }
        if (coded.forms().stream().allMatch(value -> value.chars().anyMatch(Character::isDigit))) {
            return coded.formatAgreement(other) < CODING.otherFormat();
        }
        return other.length() > Math.max(CODING.longestOpaqueCode(), 2 * coded.length())
                && coded.forms().stream()
                        .allMatch(value -> value.length() <= CODING.longestOpaqueCode()
                                && (value.equals(value.toUpperCase(Locale.ROOT))
                                        || value.equals(value.toLowerCase(Locale.ROOT))));
    }

    /** Values that differ only in case and punctuation are one code, for which a spelling is proposed. */
    private static boolean oneThing(ProfiledColumn column, String a, String b) {
        if (Codes.fold(a).equals(Codes.fold(b))) {
            return false;
        }
        Optional<String> meaning = CodeLegend.known(column, a);
        Optional<String> other = CodeLegend.known(column, b);
        if (meaning.isPresent() && other.isPresent()) {
            return meaning.equals(other);
        }
        return Spelling.abbreviates(Words.letters(a), Words.written(b)) > 0
                || Spelling.abbreviates(Words.letters(b), Words.written(a)) > 0;
    }
}
