package dev.tributary.operators.profile;

import com.google.common.collect.Lists;
import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.ProfileParameters;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.ColumnSketch.Count;
import dev.tributary.state.rule.Conversion;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column's values as they reach the warehouse: its sketch after replacements, ready for comparing. */
public final class Values {
    private static final ProfileParameters PROFILES = MatchParameters.DEFAULT.profiles();

    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,9}");

    private final ColumnType type;
    private final boolean converted;
    private final int present;
    private final int distinct;
    private final ValueShares shares;
    private final ValueFrequencies shapes;
    private final ValueFrequencies words;
    private final ValueFrequencies keyedWords;
    private final List<SampledValue> sampled;
    private final List<String> spellings;
    private final Distribution numbers;
    private final Distribution nonZero;
    private final double length;
    private final boolean flag;
    private final Map<String, String> replaced = new HashMap<>();
    private final Kind declaredKind;

    /** Every value whose hash is at most this is in {@link #shares}. */
    private final long horizon;

    /** Sees the sketch of a column of type {@code declared} through a rule's replacements, stand-ins for NULL and conversion. */
    public Values(
            ColumnSketch sketch,
            ColumnType declared,
            Map<String, String> replacements,
            List<String> missing,
            @Nullable Conversion conversion) {
        declaredKind = declared.kind();
        new TreeMap<>(replacements)
                .forEach((value, replacement) -> replaced.put(ValueText.meaning(value, declaredKind), replacement));
        List<String> named =
                Stream.concat(replacements.keySet().stream(), missing.stream()).toList();
        sampled = SampledValues.rewritten(
                SampledValues.presuming(SampledValues.of(sketch), named, declaredKind),
                declaredKind,
                replaced,
                missing,
                conversion);
        double total = sampled.stream().mapToDouble(SampledValue::rows).sum();
        NavigableMap<Double, Double> points = new TreeMap<>();
        Map<String, Double> byShape = new HashMap<>();
        double letters = 0;
        for (SampledValue value : sampled) {
            double share = value.rows() / total;
            String key = ValueText.key(value.text());
            byShape.merge(ValueText.shape(key), share, Double::sum);
            letters += share * key.length();
            if (ValueText.isNumber(value.text())) {
                points.merge(Double.parseDouble(key), share, Double::sum);
            }
        }
        shares = new ValueShares(sampled, total, sketch);
        shapes = ValueFrequencies.ofTexts(byShape);
        words = ValueFrequencies.ofTexts(declaredKind == Kind.TEXT ? ValueText.wordShares(sampled, total) : Map.of());
        ColumnSketch.Redaction redaction = sketch.redaction();
        keyedWords = new ValueFrequencies(
                redaction == null || (hidesNone() && !replacements.isEmpty()) ? Map.of() : redaction.words());
        spellings = sampled.stream()
                .filter(value -> !value.hidden())
                .map(SampledValue::text)
                .toList();
        if (points.values().stream().mapToDouble(Double::doubleValue).sum() < PROFILES.numericShare()) {
            points.clear();
        }
        numbers = new Distribution(points);
        points.remove(0.0);
        nonZero = new Distribution(points);
        length = letters;
        converted = conversion != null;
        present = (int) Math.round(total);
        distinct = sketch.complete() ? shares.countUpTo(Long.MAX_VALUE) : sketch.distinct();
        flag = distinct > 0
                && distinct <= 2
                && hidesNone()
                && spellings.stream().allMatch(value -> Codes.truth(value).isPresent());
        horizon = sketch.complete() ? Long.MAX_VALUE : horizon(sketch.others());
        boolean rewritten = !replacements.isEmpty() && sketch.complete() && !sampled.isEmpty();
        type = typeAfter(
                conversion == null ? declared : ColumnType.NUMERIC,
                replacements.values(),
                rewritten ? typeOf(forms()) : ColumnType.TEXT);
    }

    /** The end of the last band of hashes that the sketch has whole. */
    private static long horizon(List<Count> others) {
        Count last = others.get(others.size() - 1);
        long hash = last.hidden() ? last.hash() : ValueText.hash(ValueText.key(last.value()));
        return (hash & SketchRedactor.BAND) - 1;
    }

    /** Words that a rule turns wholly into numbers are numbers, and likewise for truth values. Any other type widens to hold the replacements. */
    private static ColumnType typeAfter(ColumnType declared, Collection<String> replacements, ColumnType seen) {
        ColumnType replaced = typeOf(replacements);
        if (declared.kind().isNumeric() && replaced.kind() == Kind.BOOLEAN && seen.kind() == Kind.BOOLEAN) {
            return seen;
        }
        boolean words = declared.kind() == Kind.TEXT || declared.kind() == Kind.BOOLEAN;
        return (words && seen.kind() != Kind.TEXT ? seen : declared).widen(replaced);
    }

    private static ColumnType typeOf(Collection<String> values) {
        if (values.isEmpty()) {
            return ColumnType.UNKNOWN;
        }
        if (values.stream().allMatch(ValueText::isNumber)) {
            return values.stream().allMatch(WHOLE.asMatchPredicate()) ? ColumnType.INTEGER : ColumnType.NUMERIC;
        }
        return Set.of("t", "f", "true", "false").containsAll(values) ? ColumnType.BOOLEAN : ColumnType.TEXT;
    }

    public ColumnType type() {
        return type;
    }

    public int present() {
        return present;
    }

    /** Whether a rule has brought them into another unit. */
    public boolean converted() {
        return converted;
    }

    /** What a value of the source has become, in a form that is equal for its spellings. */
    public String arriving(String value) {
        return ValueText.key(replaced.getOrDefault(ValueText.meaning(value, declaredKind), value));
    }

    /** Equal for values that differ only in case, padding or trailing zeros. */
    public static String key(String value) {
        return ValueText.key(value);
    }

    /** Whether they only say yes and no. */
    public boolean flag() {
        return flag;
    }

    public int distinct() {
        return distinct;
    }

    /** Empty unless most values are numbers. */
    public Distribution numbers() {
        return numbers;
    }

    /** The numbers without zero, which is the same in every unit and often stands for no value. */
    public Distribution nonZero() {
        return nonZero;
    }

    /** The mean length of a value. */
    public double length() {
        return length;
    }

    /** Whether a few values repeat, as the codes of a category do. */
    public boolean coded() {
        return distinct > 0 && distinct <= PROFILES.mostCodes() && present >= PROFILES.rowsPerCode() * distinct;
    }

    /** The sketched values that are in clear, sorted. */
    public List<String> spellings() {
        return spellings;
    }

    /** Those, and then the form of each hidden one. A form looks like a value and is none, so it must not be shown. */
    public List<String> forms() {
        return Lists.transform(sampled, SampledValue::text);
    }

    /** Whether every sketched value is in clear. */
    public boolean hidesNone() {
        return sampled.isEmpty() || !sampled.get(sampled.size() - 1).hidden();
    }

    /** The sketched values as a rule that names these would meet them. */
    public List<SampledValue> presuming(Collection<String> named) {
        return SampledValues.presuming(sampled, named, declaredKind);
    }

    /** The values in clear, the most frequent first. */
    public List<String> byFrequency() {
        return spellings.stream()
                .sorted(Comparator.comparingDouble(this::rows).reversed())
                .toList();
    }

    /** How many sampled rows have this value in clear, or are represented by it. */
    public double rows(String value) {
        int index = Collections.binarySearch(spellings, value);
        return index < 0 ? 0 : sampled.get(index).rows();
    }

    /** The values in clear that the other's sketch lacks. */
    public List<String> outside(Values other) {
        return spellings.stream()
                .filter(value -> !shares.isIn(value, other.shares))
                .toList();
    }

    /** Whether both have a value in the very same case and padding. */
    public boolean sharesASpelling(Values other) {
        return !Collections.disjoint(exactly(), other.exactly());
    }

    private Set<String> exactly() {
        return sampled.stream()
                .map(value -> !value.hidden()
                        ? value.text()
                        : value.hash() + (ValueText.isNumber(value.text()) ? "" : value.text()))
                .collect(Collectors.toSet());
    }

    /** The share of the rows whose value the other's sketch lacks. */
    public double shareOutside(Values other) {
        ValueFrequencies.Common common = shares.common(other.shares);
        return common.count() == shares.countUpTo(Long.MAX_VALUE) ? 0 : 1 - common.mine();
    }

    /** The distinct values in common, as a share of the geometric mean of the two sides' numbers of them. */
    public double overlap(Values other) {
        long limit = Math.min(horizon, other.horizon);
        int common = shares.common(other.shares, limit).count();
        return common == 0 ? 0 : common / Math.sqrt((double) shares.countUpTo(limit) * other.shares.countUpTo(limit));
    }

    /** The share of its distinct values that the other has too, less one value for chance. */
    public double containment(Values other) {
        long limit = Math.min(horizon, other.horizon);
        return shares.common(other.shares, limit).count() / (shares.countUpTo(limit) + 1.0);
    }

    /** How much of the two sides' text is in words that both use: the geometric mean of their shares. */
    public double wordAgreement(Values other) {
        return Stream.of(words.common(other.words), keyedWords.common(other.keyedWords))
                .mapToDouble(common -> Math.sqrt(common.mine() * common.theirs()))
                .max()
                .orElseThrow();
    }

    /** The share of rows on which the two could agree if their codes were paired by frequency. */
    public double rankAgreement(Values other) {
        double[] mine = shares.ranked();
        double[] theirs = other.shares.ranked();
        return IntStream.range(0, Math.min(mine.length, theirs.length))
                .mapToDouble(i -> Math.min(mine[i], theirs[i]))
                .sum();
    }

    /** The share of rows on which the two sides' formats can agree. */
    public double formatAgreement(Values other) {
        return shapes.common(other.shapes).agreed();
    }

    /** The share of rows on which the two sides' values can agree. */
    public double frequencyAgreement(Values other) {
        return shares.common(other.shares).agreed();
    }
}
