package dev.tributary.jobs.review.page;

import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import dev.tributary.jobs.decision.EntityKey;
import dev.tributary.jobs.decision.FactReference;
import dev.tributary.jobs.decision.MissingValues;
import dev.tributary.jobs.decision.Recoding;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.decision.TableMerge;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a person needs to see to decide a proposal about tables or columns.
 *
 * @param columns to be shown side by side
 * @param tables the same, for a merge of tables
 * @param codes the code map, if the proposal takes one
 * @param conversions some values before and after a change of unit
 * @param missing the values that would stand for no value
 */
record Evidence(
        List<ValueSample> columns,
        List<TableSample> tables,
        List<Translation> codes,
        List<Translation> conversions,
        List<String> missing) {
    private static final int CONVERSIONS = 4;

    record TableSample(String name, List<ValueSample> columns) {}

    /** @param to null for a code that the map lacks */
    record Translation(String from, @Nullable String to) {}

    /** A proposed mask has none, so that the values that it would hide are not shown. */
    static Evidence of(ReviewState state, Subject subject) {
        Catalog catalog = state.worklist().catalog();
        Optional<ColumnChange> change = ColumnChange.of(subject);
        if (change.isPresent()) {
            return ofChange(state, subject, change.get());
        }
        List<ValueSample> columns = List.of();
        List<TableSample> tables = List.of();
        if (subject instanceof TableMerge merge) {
            tables = Stream.concat(
                            merge.sources().stream(), merge.members().stream().limit(1))
                    .flatMap(source -> Streams.findLast(catalog.mappingsOf(TableId.parse(source)).stream()).stream())
                    .map(mapping -> table(state, mapping))
                    .toList();
        } else if (subject instanceof EntityKey key) {
            columns = Multimaps.index(BoundColumn.filling(catalog, key.table(), key.column()), BoundColumn::sourceTable)
                    .asMap()
                    .values()
                    .stream()
                    .map(own -> ValueSample.ofWarehouse(state, key.column(), List.copyOf(own)))
                    .toList();
        } else if (subject instanceof FactReference reference) {
            columns = List.of(
                    column(state, reference.table(), reference.column()),
                    column(state, reference.target(), reference.key()));
        }
        return new Evidence(columns, tables, List.of(), List.of(), List.of());
    }

    private static Evidence ofChange(ReviewState state, Subject subject, ColumnChange change) {
        Catalog catalog = state.worklist().catalog();
        List<BoundColumn> own = BoundColumn.named(catalog, change.source());
        List<BoundColumn> others = BoundColumn.filling(catalog, subject.table(), change.column()).stream()
                .filter(column -> !own.contains(column))
                .toList();
        ValueSample source = ValueSample.ofSource(
                state, own.isEmpty() ? change.source() : own.get(0).name(), own);
        List<ValueSample> columns = others.isEmpty()
                ? List.of(source)
                : List.of(source, ValueSample.ofWarehouse(state, subject.table() + "." + change.column(), others));
        if (columns.stream().anyMatch(ValueSample::masked)) {
            return new Evidence(columns, List.of(), List.of(), List.of(), List.of());
        }
        Recoding recoding = change.recoding();
        List<String> values = source.values().stream()
                .map(ValueSample.Share::value)
                .filter(value -> !recoding.missing().contains(value))
                .toList();
        Map<String, @Nullable String> codes = new TreeMap<>(recoding.values());
        if (source.complete() && recoding.conversion() == null && !(subject instanceof MissingValues)) {
            values.forEach(value -> codes.putIfAbsent(value, null));
        }
        return new Evidence(
                columns,
                List.of(),
                codes.entrySet().stream()
                        .map(code -> new Translation(code.getKey(), code.getValue()))
                        .toList(),
                values.stream()
                        .filter(value -> recoding.conversion() != null && !codes.containsKey(value))
                        .limit(CONVERSIONS)
                        .map(value -> new Translation(value, ValueSample.converted(value, recoding.conversion())))
                        .toList(),
                recoding.missing());
    }

    private static ValueSample column(ReviewState state, String table, String column) {
        return ValueSample.ofWarehouse(
                state,
                table + "." + column,
                BoundColumn.filling(state.worklist().catalog(), table, column));
    }

    private static TableSample table(ReviewState state, Mapping mapping) {
        return new TableSample(
                mapping.schema().table().toString(),
                BoundColumn.all(mapping).stream()
                        .map(column -> ValueSample.ofSource(state, column.name(), List.of(column)))
                        .toList());
    }
}
