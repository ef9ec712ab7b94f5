package dev.tributary.operators.profile;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.ColumnSketch.Count;
import dev.tributary.state.value.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hides the values of a sketch that few rows share. Each leaves its keyed hash, and its form or a nearby number. */
public final class SketchRedactor {
    /**
     * The five bits of a keyed hash that are those of the unkeyed one, by which the sketch chose its values. They tell
     * which values another sketch would have chosen too, and are too few to tell a value.
     */
    static final long BAND = -1L << 59;

    private static final int SHARED_ROWS = MatchParameters.DEFAULT.profiles().sharedRows();

    private final ToLongFunction<String> keyedHash;

    public SketchRedactor(ToLongFunction<String> keyedHash) {
        this.keyedHash = keyedHash;
    }

    /**
     * @param identifying the values that are hidden however many rows have them, as all may be one person's
     * @param looksLike for {@link ColumnSketch.Redaction#looksLike}
     */
    public ColumnSketch redact(
            ColumnSketch sketch, Kind kind, Predicate<String> identifying, @Nullable String looksLike) {
        Map<String, Integer> shared = new HashMap<>();
        sketch.counts().forEach(count -> shared.merge(folded(count), count.times(), Integer::sum));
        Map<Boolean, List<Count>> byIdentifying =
                sketch.counts().collect(Collectors.partitioningBy(count -> identifying.test(count.value())));
        Map<String, String> forms = new HashMap<>();
        byIdentifying.forEach((personal, counts) -> forms.putAll(forms(
                counts.stream()
                        .filter(count -> personal
                                ? !PublicValues.inAnyColumn(count.value())
                                : requireNonNull(shared.get(folded(count))) < SHARED_ROWS
                                        && !PublicValues.contains(count.value()))
                        .toList(),
                personal)));
        UnaryOperator<List<Count>> redacted = counts -> counts.stream()
                .map(count -> new Count(
                        forms.getOrDefault(count.value(), count.value()),
                        count.times(),
                        forms.containsKey(count.value()),
                        hash(count.value())))
                .toList();
        return new ColumnSketch(
                sketch.present(),
                sketch.distinct(),
                redacted.apply(sketch.landmarks()),
                redacted.apply(sketch.others()),
                sketch.sexes(),
                sketch.trend(),
                new ColumnSketch.Redaction(kind == Kind.TEXT ? words(sketch) : Map.of(), looksLike));
    }

    /** The spellings of one value count together, so that a rare one can be pointed out. */
    private static String folded(Count count) {
        return ValueText.isNumber(count.value()) ? ValueText.key(count.value()) : Codes.fold(count.value());
    }

    private static Map<String, String> forms(List<Count> hidden, boolean personal) {
        Map<String, String> forms = new HashMap<>(new BlurredNumbers(SHARED_ROWS, personal)
                .of(hidden.stream()
                        .filter(count -> ValueText.isNumber(count.value()))
                        .toList()));
        hidden.forEach(count -> forms.computeIfAbsent(count.value(), ValueForm::of));
        return forms;
    }

    private long hash(String value) {
        String key = ValueText.key(value);
        return (ValueText.hash(key) & BAND) | (keyedHash.applyAsLong(key) & ~BAND);
    }

    private Map<Long, Float> words(ColumnSketch sketch) {
        Map<Long, Float> words = new TreeMap<>();
        ValueText.wordShares(SampledValues.of(sketch), sketch.present())
                .forEach((word, share) -> words.put(keyedHash.applyAsLong(word), share.floatValue()));
        return words;
    }
}
