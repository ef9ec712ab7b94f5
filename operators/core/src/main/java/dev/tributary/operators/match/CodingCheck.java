package dev.tributary.operators.match;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.ontology.UnitNames;
import dev.tributary.operators.profile.Distribution;
import dev.tributary.operators.profile.Values;
import dev.tributary.operators.tuning.CodingThresholds;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.ReasonThresholds;
import dev.tributary.operators.tuning.UnitThresholds;
import dev.tributary.state.mapping.Concept.Trait;
import dev.tributary.state.value.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether two columns of one meaning write it in one coding and unit, so that their values can be mixed. */
record CodingCheck(Verdict verdict, String why) {
    private static final CodingThresholds CODING = MatchParameters.DEFAULT.coding();
    private static final UnitThresholds UNITS = MatchParameters.DEFAULT.units();
    private static final ReasonThresholds REASONS = MatchParameters.DEFAULT.reasons();

    private static final CodingCheck SAME = new CodingCheck(Verdict.SAME, "");
    private static final CodingCheck UNSEEN =
            new CodingCheck(Verdict.UNSEEN, "there are too few values to show that the coding is the same");

    /** In the order in which the verdicts on the columns behind one warehouse column overrule each other. */
    enum Verdict {
        /** The names, comments or types rule it out. */
        INCOMPATIBLE,
        SAME,
        /** The values show another unit or coding. */
        CONTRARY,
        /** The values are not alike enough to be sure. */
        DIFFERENT,
        UNSEEN
    }

    /** Whether there is positive evidence of another unit or coding. */
    boolean conflicts() {
        return verdict == Verdict.INCOMPATIBLE || verdict == Verdict.CONTRARY;
    }

    static CodingCheck of(ProfiledColumn a, ProfiledColumn b) {
        CodingCheck found = judge(a, b);
        boolean discreet = (found.verdict == Verdict.DIFFERENT || found.verdict == Verdict.CONTRARY)
                && Stream.of(a, b)
                        .anyMatch(column -> SensitiveColumns.of(column).isPresent());
        return discreet ? new CodingCheck(found.verdict, "the values are written differently") : found;
    }

    static CodingCheck otherUnits(String unit, String other) {
        return new CodingCheck(Verdict.INCOMPATIBLE, "the units differ: " + unit + " against " + other);
    }

    private static CodingCheck judge(ProfiledColumn a, ProfiledColumn b) {
        String unit = a.unit();
        String otherUnit = b.unit();
        if (!unit.isEmpty() && !otherUnit.isEmpty() && !unit.equals(otherUnit)) {
            return otherUnits(unit, otherUnit);
        }
        if (CodeLegend.contradict(a, b)) {
            return new CodingCheck(
                    Verdict.INCOMPATIBLE,
                    Collections.disjoint(
                                    CodeLegend.of(a).keySet(), CodeLegend.of(b).keySet())
                            ? otherCodes(a.values(), b.values()).why
                            : "its codes stand for other things, by the comments, titles or given names");
        }
        String zoneless = zoneless(a, b);
        if (zoneless != null) {
            return new CodingCheck(
                    Verdict.INCOMPATIBLE, "only one has a time zone; set timezone on source " + zoneless);
        }
        if (a.kind() == Kind.UNKNOWN || b.kind() == Kind.UNKNOWN) {
            return UNSEEN;
        }
        if (CodeLegend.unproven(a, b) && !a.twin(b) && !CodeSets.otherNumbers(a, b)) {
            return different("nothing shows that each digit stands for the same in both");
        }
        Values left = a.values();
        Values right = b.values();
        if (TypeBridge.truthAndDigits(a, b)) {
            return ofTruths(left, right, a.kind() == Kind.INTEGER ? left : right);
        }
        if (TypeBridge.arrayAndList(a, b)) {
            return SAME;
        }
        if (!family(a.kind()).equals(family(b.kind()))
                || (a.kind() == Kind.OTHER && !left.type().equals(right.type()))) {
            return left.coded() && right.coded()
                    ? otherCodes(left, right)
                    : different("the types differ: " + left.type().sql() + " against "
                            + right.type().sql());
        }
        if (a.kind() != Kind.TEXT && !a.kind().isNumeric()) {
            return SAME;
        }
        if (left.present() == 0 || right.present() == 0) {
            return UNSEEN;
        }
        return contrary(a, b).orElseGet(() -> a.twin(b) ? SAME : byLikeness(a, b));
    }

    private static Optional<CodingCheck> contrary(ProfiledColumn a, ProfiledColumn b) {
        boolean codes = a.kind() == Kind.TEXT ? CodeSets.otherWords(a, b) : CodeSets.otherNumbers(a, b);
        Optional<String> why = codes
                ? Optional.of(otherCodes(a.values(), b.values()).why)
                : a.kind() == Kind.TEXT ? Optional.empty() : UnitEvidence.contrast(a, b);
        return why.map(reason -> new CodingCheck(Verdict.CONTRARY, reason));
    }

    /**
     * Unless the tables have the same columns and types, the values must be alike for the coding to count as the same.
     */
    private static CodingCheck byLikeness(ProfiledColumn a, ProfiledColumn b) {
        Values left = a.values();
        Values right = b.values();
        boolean open = (a.identifier() && b.identifier()) || a.has(Trait.OPEN) || b.has(Trait.OPEN);
        if (a.kind() == Kind.TEXT) {
            boolean apart = CodeSets.nominal(a, b)
                    && Math.min(left.shareOutside(right), right.shareOutside(left)) > 0
                    && CodeSets.haveForeignCodes(left, right);
            return apart ? otherCodes(left, right) : ofWords(left, right, open);
        }
        if (UnitEvidence.mayBeTotal(a, b)) {
            return different(UnitEvidence.describe(left, right) + ", so one may be a running total");
        }
        boolean oneUnit = a.unit().equals(b.unit());
        String stated = a.unit().isEmpty() ? b.unit() : a.unit();
        boolean converted = left.converted() || right.converted();
        if (!oneUnit && !converted && !valuesShow(stated, a, b)) {
            return different("only one says that it is in " + stated);
        }
        boolean vouched =
                !a.unit().isEmpty() || (open && (a.identifier() || !(CodeSets.small(left) && CodeSets.small(right))));
        return oneUnit && vouched
                ? SAME
                : ofNumbers(left, right, oneUnit && a.table().equals(b.table()));
    }

    /** Whether the values show that a column without a unit is in the one that the other states. */
    private static boolean valuesShow(String unit, ProfiledColumn a, ProfiledColumn b) {
        Distribution left = a.values().nonZero();
        Distribution right = b.values().nonZero();
        // A bodily measure has about one level everywhere.
        boolean level = a.has(Trait.POSITIVE) || b.has(Trait.POSITIVE);
        boolean near = left.isEmpty()
                || right.isEmpty()
                || UnitEvidence.gap(left.quantile(0.5), right.quantile(0.5)) <= UNITS.populationRatio();
        return near && (level || !UnitNames.rivalled(unit) || endsAlike(a, b) || endsAlike(b, a));
    }

    /** Whether a name ends in the other's unit, cut short: share_pe and share_percent. */
    private static boolean endsAlike(ProfiledColumn brief, ProfiledColumn full) {
        String ending = full.name().lastWord();
        return !UnitNames.of(ending, true).isEmpty()
                && Spelling.abbreviates(brief.name().lastWord(), List.of(ending)) > 0;
    }

    /** The source whose zone must be stated before the two can share a column, if any. */
    static @Nullable String zoneless(ProfiledColumn a, ProfiledColumn b) {
        boolean mixed =
                (a.lacksZone() && b.kind() == Kind.TIMESTAMPTZ) || (b.lacksZone() && a.kind() == Kind.TIMESTAMPTZ);
        return mixed ? (a.lacksZone() ? a : b).table().source() : null;
    }

    /** Kinds of one family widen to a type of that family. */
    static Kind family(Kind kind) {
        return kind.isNumeric() ? Kind.DECIMAL : kind.isTemporal() ? Kind.TIMESTAMP : kind;
    }

    private static CodingCheck ofTruths(Values left, Values right, Values digits) {
        if (!Set.of("0", "1").containsAll(digits.forms())) {
            return otherCodes(left, right);
        }
        return digits.distinct() == 2 ? SAME : UNSEEN;
    }

    private static CodingCheck ofWords(Values left, Values right, boolean open) {
        boolean few =
                left.coded() || right.coded() || Math.max(left.length(), right.length()) < CODING.letterCodeLength();
        if (few && !open) {
            return Math.min(left.shareOutside(right), right.shareOutside(left)) <= CODING.foreignCodeShare()
                    ? SAME
                    : otherCodes(left, right);
        }
        boolean alike = left.overlap(right) >= CODING.textOverlap()
                || (left.formatAgreement(right) >= CODING.textFormat()
                        && ValueSimilarity.lengthRatio(left, right) >= CODING.textLengthRatio());
        if (!alike
                && open
                && Math.min(left.present(), right.present()) < CODING.valuesForFormat()
                && Math.min(left.length(), right.length()) > CODING.longestOpaqueCode()) {
            return UNSEEN;
        }
        return alike ? SAME : different("the formats differ");
    }

    private static CodingCheck ofNumbers(Values left, Values right, boolean oneTable) {
        if (left.nonZero().isEmpty() || right.nonZero().isEmpty()) {
            return UNSEEN;
        }
        if (CodeSets.small(left) && CodeSets.small(right)) {
            if (Math.min(left.distinct(), right.distinct()) == 1
                    && Math.min(left.shareOutside(right), right.shareOutside(left)) == 0) {
                return UNSEEN;
            }
            return CodeSets.haveForeignCodes(left, right) ? otherCodes(left, right) : SAME;
        }
        double ratio =
                UnitEvidence.gap(left.nonZero().quantile(0.5), right.nonZero().quantile(0.5));
        boolean drifted = oneTable && drifted(left.nonZero(), right.nonZero());
        boolean alike = ratio <= UNITS.sameUnitRatio()
                || left.nonZero().distance(right.nonZero()) <= UNITS.alikeDistributions();
        return alike || drifted ? SAME : different(UnitEvidence.describe(left, right));
    }

    /**
     * Whether two files of one table differ by no more than drift: each range holds the other's median. Where the
     * values span orders of magnitude, it is enough that one does.
     */
    private static boolean drifted(Distribution left, Distribution right) {
        boolean leftHolds = left.spans(right.quantile(0.5));
        boolean rightHolds = right.spans(left.quantile(0.5));
        boolean wide =
                Stream.of(left, right).anyMatch(side -> side.quantile(0.9) >= UNITS.wideRange() * side.quantile(0.1));
        return (leftHolds && rightHolds) || (wide && (leftHolds || rightHolds));
    }

    private static CodingCheck otherCodes(Values left, Values right) {
        return different("the codes differ: " + codes(left) + " against " + codes(right));
    }

    /** Only codes are shown. Other values may identify a person, and reasons are stored and printed. */
    static String codes(Values values) {
        if (!values.coded() || values.spellings().isEmpty() || values.length() > REASONS.longestShownCode()) {
            return values.distinct() == 1 ? "one value" : values.distinct() + " different values";
        }
        List<String> codes = values.spellings();
        return codes.stream().limit(REASONS.shownCodes()).collect(joining("/"))
                + (codes.size() > REASONS.shownCodes() || !values.hidesNone() ? "/…" : "");
    }

    private static CodingCheck different(String why) {
        return new CodingCheck(Verdict.DIFFERENT, why);
    }
}
