package dev.tributary.operators.match;

import dev.tributary.operators.conform.ValueMap;
import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.profile.SampledValue;
import dev.tributary.operators.tuning.CodingThresholds;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.ProfileParameters;
import dev.tributary.operators.tuning.RecodingThresholds;
import dev.tributary.state.value.Kind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Tells a rule that recodes a code set, as {@code {1: M, 2: F}} does, from one that mends some values, as {@code {US: United
 * States}} does. A value that the first lacks is still in the source's coding. One that the second lacks was right already.
 */
final class MapPurpose {
    private static final ProfileParameters PROFILES = MatchParameters.DEFAULT.profiles();
    private static final CodingThresholds CODING = MatchParameters.DEFAULT.coding();
    private static final RecodingThresholds RECODING = MatchParameters.DEFAULT.recoding();

    private final Kind kind;
    private final Map<String, String> entries;
    private final ValueMap map;
    private final Set<String> replacements;
    private final List<SampledValue> replaced;
    private final List<SampledValue> lacking;

    /** What a value looks like. */
    private enum Form {
        NUMBER,
        ABBREVIATION,
        WORDS;

        static Form of(String value) {
            if (value.matches("-?\\d+(\\.\\d+)?")) {
                return NUMBER;
            }
            return value.strip().length() <= CODING.longestOpaqueCode() || value.matches("\\S*\\d\\S*")
                    ? ABBREVIATION
                    : WORDS;
        }

        static Set<Form> of(Collection<String> values) {
            return values.stream().map(Form::of).collect(Collectors.toSet());
        }
    }

    MapPurpose(ProfiledColumn column, Map<String, String> entries, ValueMap map) {
        this.kind = column.kind();
        this.entries = entries;
        this.map = map;
        this.replacements = Set.copyOf(entries.values());
        List<SampledValue> sample = column.values().presuming(entries.keySet());
        this.replaced = sample.stream()
                .filter(value -> !value.hidden() && map.replaces(value.text()))
                .toList();
        this.lacking = sample.stream()
                .filter(value -> value.hidden() || map.lacks(value.text()))
                .toList();
    }

    boolean recodes() {
        if (kind.isTemporal()) {
            return false;
        }
        Set<Form> from = Form.of(entries.keySet());
        Set<Form> to = Form.of(replacements);
        boolean numbered = kind == Kind.BOOLEAN || from.equals(Set.of(Form.NUMBER));
        boolean small = replaced.size() + lacking.size() <= PROFILES.mostCodes();
        boolean half = share(value -> 1) >= RECODING.manyValues() || share(SampledValue::rows) >= RECODING.manyValues();
        if (replacements.stream().anyMatch(map::replaces)) {
            // A swap, a shift, or a code that is listed although it stays: each speaks of the whole set.
            return small || half;
        }
        if (numbered && !to.contains(Form.NUMBER)) {
            // Numbers that are left over would stand among names, unless they are amounts with one stand-in.
            return replacements.size() > 1
                    ? small || half
                    : replaced.size() + lacking.size() <= 2 && !replaced.isEmpty();
        }
        if (replacements.size() == 1 || respells() || leavesValuesLikeItsOwn(from, to)) {
            return false;
        }
        return share(SampledValue::rows) >= RECODING.mostRows()
                || (half && !(from.equals(to) && to.contains(Form.WORDS)));
    }

    /** Whether each entry only corrects a value's case, punctuation or a slip. */
    private boolean respells() {
        return entries.entrySet().stream().allMatch(entry -> {
            String wrong = Codes.fold(entry.getKey());
            String right = Codes.fold(entry.getValue());
            return wrong.equals(right) || Spelling.typo(wrong, right) > 0;
        });
    }

    /** Whether the source itself uses the replacements, or the values that are left look like those and unlike the replaced ones. */
    private boolean leavesValuesLikeItsOwn(Set<Form> from, Set<Form> to) {
        List<String> rest = lacking.stream().map(SampledValue::text).toList();
        Set<Form> left = Form.of(rest);
        return rest.containsAll(replacements)
                || rest.stream().anyMatch(value -> replacements.contains(value) && Form.of(value) == Form.WORDS)
                || (left.equals(Set.of(Form.WORDS)) && to.contains(Form.WORDS) && !from.contains(Form.WORDS));
    }

    /** How much of the sample the rule replaces. Without a sample, it is taken to list all there is. */
    private double share(ToDoubleFunction<SampledValue> weight) {
        double listed = replaced.stream().mapToDouble(weight).sum();
        return lacking.isEmpty()
                ? 1
                : listed / (listed + lacking.stream().mapToDouble(weight).sum());
    }
}
