package dev.tributary.operators.profile;

import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.ProfileParameters;
import dev.tributary.state.change.Change;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.ColumnSketch.Count;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sketches the columns of a schema. The result depends on the sample's values, and not on their order. It holds them in clear, so it must be redacted before it is stored. */
public final class Profiler {
    private static final ProfileParameters PROFILES = MatchParameters.DEFAULT.profiles();

    private Profiler() {}

    public static TableProfile profile(Change.Schema announced) {
        List<List<@Nullable String>> rows =
                announced.sample().stream().map(Cells::values).toList();
        List<ColumnSketch> sketches = new ArrayList<>();
        for (int column = 0; column < announced.schema().columns().size(); column++) {
            Map<String, Integer> counts = new HashMap<>();
            for (List<@Nullable String> row : rows) {
                String value = row.get(column);
                if (value != null) {
                    counts.merge(bounded(value), 1, Integer::sum);
                }
            }
            sketches.add(sketch(counts));
        }
        SexCodes sexes = new SexCodes(rows, sketches);
        TimeSeries series = new TimeSeries(announced.schema().columns(), rows, sketches);
        List<ColumnSketch> informed = new ArrayList<>();
        for (ColumnSketch own : sketches) {
            int column = informed.size();
            informed.add(new ColumnSketch(
                    own.present(),
                    own.distinct(),
                    own.landmarks(),
                    own.others(),
                    sexes.of(column),
                    series.trend(column),
                    null));
        }
        return new TableProfile(announced.schema(), rows.size(), informed);
    }

    private static ColumnSketch sketch(Map<String, Integer> counts) {
        record Hashed(long hash, Count count) {}
        List<Count> byHash = counts.entrySet().stream()
                .map(entry -> new Hashed(
                        ValueText.hash(ValueText.key(entry.getKey())), new Count(entry.getKey(), entry.getValue())))
                .sorted((a, b) -> a.hash() != b.hash()
                        ? Long.compare(a.hash(), b.hash())
                        : a.count().value().compareTo(b.count().value()))
                .map(Hashed::count)
                .toList();
        Set<Count> landmarks = new LinkedHashSet<>();
        byHash.stream()
                .sorted((a, b) -> Integer.compare(b.times(), a.times()))
                .limit(PROFILES.frequentValues())
                .forEachOrdered(landmarks::add);
        record Parsed(double number, Count count) {}
        List<Count> numbers = byHash.stream()
                .filter(count -> ValueText.isNumber(count.value()))
                .map(count -> new Parsed(Double.parseDouble(count.value()), count))
                .sorted((a, b) -> Double.compare(a.number(), b.number()))
                .map(Parsed::count)
                .toList();
        if (!numbers.isEmpty()) {
            // The two lowest, because the lowest is often a zero that stands for no value.
            landmarks.addAll(numbers.subList(0, Math.min(2, numbers.size())));
            landmarks.add(numbers.get(numbers.size() - 1));
        }
        List<Count> others = byHash.stream()
                .filter(count -> !landmarks.contains(count))
                .limit(PROFILES.otherValues())
                .toList();
        return new ColumnSketch(
                byHash.stream().mapToInt(Count::times).sum(), byHash.size(), List.copyOf(landmarks), others);
    }

    /** A long value keeps its beginning, and a hash so that it stays distinct. */
    private static String bounded(String value) {
        if (value.length() <= PROFILES.longestValue()) {
            return value;
        }
        int end = Character.isHighSurrogate(value.charAt(PROFILES.longestValue() - 1))
                ? PROFILES.longestValue() - 1
                : PROFILES.longestValue();
        return value.substring(0, end) + "…" + Long.toHexString(ValueText.hash(value));
    }
}
