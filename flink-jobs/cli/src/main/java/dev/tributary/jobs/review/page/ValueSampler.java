package dev.tributary.jobs.review.page;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultiset;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Conversion;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Samples columns from the warehouse. What that lacks, or holds only in a changed form, comes from the stored profiles, which
 * have only their common values in clear.
 */
final class ValueSampler {
    private static final String SAMPLE = Sql.resource(ValueSampler.class, "sample.sql");
    private static final int ROWS_OF_A_SOURCE = 5000;
    private static final int MOST_SOURCES = 8;

    /** Beyond this many, values are no codes that a person would translate one by one. */
    private static final int MOST_VALUES = 30;

    private final WarehouseReads reads;
    private final ReviewState state;

    /**
     * The counts of some values, among {@code rows} that have any.
     *
     * @param blurred what a profile has in place of the other values: their forms, or numbers near them
     */
    private record Counted(Multiset<String> values, long rows, List<String> blurred) {}

    ValueSampler(WarehouseReads reads) {
        this.reads = reads;
        this.state = reads.state();
    }

    /** As the source has them. */
    ValueSample ofSource(String name, List<BoundColumn> columns) throws SQLException {
        return sample(name, columns, false);
    }

    /** As the warehouse has them under the rules and decisions so far. */
    ValueSample ofWarehouse(String name, List<BoundColumn> columns) throws SQLException {
        return sample(name, columns, true);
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

    private ValueSample sample(String name, List<BoundColumn> columns, boolean conformed) throws SQLException {
        // The schemas of one source table share its rows in the warehouse.
        Map<String, BoundColumn> bySource = new LinkedHashMap<>();
        columns.forEach(column -> bySource.putIfAbsent(column.sourceTable(), column));
        String from = bySource.keySet().stream().limit(MOST_SOURCES).collect(joining(", "));
        if (columns.stream()
                .anyMatch(column -> state.masked()
                        .hides(column.mapping().target(), column.binding().column()))) {
            return new ValueSample(name, from, true, List.of(), false, List.of());
        }
        Multiset<String> counts = TreeMultiset.create();
        Set<String> blurred = new HashSet<>();
        long rows = 0;
        for (BoundColumn column : Iterables.limit(bySource.values(), MOST_SOURCES)) {
            Counted counted = count(column, conformed);
            counts.addAll(counted.values());
            blurred.addAll(counted.blurred());
            rows += counted.rows();
        }
        double all = rows;
        return new ValueSample(
                name,
                from,
                false,
                Multisets.copyHighestCountFirst(counts).entrySet().stream()
                        .limit(MOST_VALUES)
                        .map(entry -> new ValueSample.Share(requireNonNull(entry.getElement()), entry.getCount() / all))
                        .toList(),
                counts.size() == rows && counts.elementSet().size() <= MOST_VALUES,
                range(Sets.union(counts.elementSet(), blurred)));
    }

    private Counted count(BoundColumn column, boolean conformed) throws SQLException {
        BoundColumn stored =
                state.stored(column.sourceTable() + "." + column.name()).orElse(null);
        if (stored != null && conformed && stored.binding().equals(column.binding())) {
            return inWarehouse(stored);
        }
        Counted own = stored != null && stored.keepsValues() ? inWarehouse(stored) : inProfile(column);
        return conformed ? conform(own, column) : own;
    }

    private Counted inWarehouse(BoundColumn column) throws SQLException {
        TargetTable table = state.tableOf(column.mapping());
        Multiset<String> values = TreeMultiset.create();
        Sql.list(
                        reads.connection(table),
                        SAMPLE.formatted(Sql.quote(column.binding().column()), reads.sourceRows(table)),
                        row -> Map.entry(row.getString(1), row.getInt(2)),
                        column.sourceTable(),
                        ROWS_OF_A_SOURCE)
                .forEach(count -> values.add(count.getKey(), count.getValue()));
        return new Counted(values, values.size(), List.of());
    }

    private Counted inProfile(BoundColumn column) {
        TableProfile profile =
                state.worklist().profiles().get(column.mapping().schema().id());
        Multiset<String> values = TreeMultiset.create();
        if (profile == null) {
            return new Counted(values, 0, List.of());
        }
        ColumnSketch sketch = profile.columns().get(column.index());
        sketch.counts().filter(count -> !count.hidden()).forEach(count -> values.add(count.value(), count.times()));
        return new Counted(
                values,
                sketch.present(),
                sketch.counts()
                        .filter(ColumnSketch.Count::hidden)
                        .map(ColumnSketch.Count::value)
                        .toList());
    }

    private static Counted conform(Counted own, BoundColumn column) {
        Binding binding = column.binding();
        Predicate<String> missing = column.among(binding.missing());
        Multiset<String> values = TreeMultiset.create();
        own.values().forEachEntry((value, times) -> {
            if (!missing.test(value)) {
                values.add(binding.values().getOrDefault(value, converted(value, binding.conversion())), times);
            }
        });
        return new Counted(
                values,
                own.rows() - own.values().size() + values.size(),
                own.blurred().stream()
                        .map(value -> converted(value, binding.conversion()))
                        .toList());
    }

    private static Optional<BigDecimal> number(String value) {
        return value.matches("-?\\d+(\\.\\d+)?") ? Optional.of(new BigDecimal(value)) : Optional.empty();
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
