package dev.tributary.jobs.review.page;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Conversion;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The sampled values of a column that its profile keeps in clear, the commonest first.
 *
 * @param from the source tables behind it
 * @param complete whether these are all the values of the sample
 * @param range about the least and the greatest, if they are numbers
 */
record ValueSample(String name, String from, boolean masked, List<Share> values, boolean complete, List<String> range) {
    /** Beyond this many, values are no codes that a person would translate one by one. */
    private static final int MOST_VALUES = 30;

    /** @param share of the sampled rows that have a value */
    record Share(String value, double share) {}

    /** As the source has them. */
    static ValueSample ofSource(ReviewState state, String name, List<BoundColumn> columns) {
        return of(state, name, columns, column -> Optional::of);
    }

    /** As the warehouse has them, after the rules that are in force. */
    static ValueSample ofWarehouse(ReviewState state, String name, List<BoundColumn> columns) {
        return of(state, name, columns, column -> {
            Binding binding = column.binding();
            Predicate<String> missing = column.among(binding.missing());
            return value -> missing.test(value)
                    ? Optional.empty()
                    : Optional.of(binding.values().getOrDefault(value, converted(value, binding.conversion())));
        });
    }

    /** A value in another unit. What is no number stays as it is. */
    static String converted(String value, @Nullable Conversion conversion) {
        return conversion == null
                ? value
                : number(value)
                        .map(conversion.compile())
                        .map(result -> result.round(MathContext.DECIMAL32)
                                .stripTrailingZeros()
                                .toPlainString())
                        .orElse(value);
    }

    private static Optional<BigDecimal> number(String value) {
        return value.matches("-?\\d+(\\.\\d+)?") ? Optional.of(new BigDecimal(value)) : Optional.empty();
    }

    private static ValueSample of(
            ReviewState state,
            String name,
            List<BoundColumn> columns,
            Function<BoundColumn, Function<String, Optional<String>>> readers) {
        String from = columns.stream().map(BoundColumn::sourceTable).distinct().collect(joining(", "));
        if (columns.stream()
                .anyMatch(column -> state.masked()
                        .hides(column.mapping().target(), column.binding().column()))) {
            return new ValueSample(name, from, true, List.of(), false, List.of());
        }
        Multiset<String> counts = TreeMultiset.create();
        // A hidden value is only a form or a nearby number. It is never listed, and counts only towards the range.
        Set<String> spanned = new HashSet<>();
        long present = 0;
        boolean complete = true;
        for (BoundColumn column : columns) {
            TableProfile profile =
                    state.worklist().profiles().get(column.mapping().schema().id());
            if (profile != null) {
                ColumnSketch sketch = profile.columns().get(column.index());
                Function<String, Optional<String>> reader = readers.apply(column);
                for (ColumnSketch.Count count : sketch.counts().toList()) {
                    complete &= !count.hidden();
                    reader.apply(count.value()).ifPresent(read -> {
                        if (!count.hidden()) {
                            counts.add(read, count.times());
                        }
                        spanned.add(read);
                    });
                }
                present += sketch.present();
                complete &= sketch.complete();
            }
        }
        double all = present;
        return new ValueSample(
                name,
                from,
                false,
                Multisets.copyHighestCountFirst(counts).entrySet().stream()
                        .limit(MOST_VALUES)
                        .map(entry -> new Share(entry.getElement(), entry.getCount() / all))
                        .toList(),
                complete && counts.elementSet().size() <= MOST_VALUES,
                range(spanned));
    }

    private static List<String> range(Set<String> values) {
        List<BigDecimal> numbers = values.stream()
                .flatMap(value -> number(value).stream())
                .sorted()
                .toList();
        return numbers.isEmpty() || numbers.size() < values.size()
                ? List.of()
                : List.of(
                        numbers.get(0).toPlainString(),
                        numbers.get(numbers.size() - 1).toPlainString());
    }
}
