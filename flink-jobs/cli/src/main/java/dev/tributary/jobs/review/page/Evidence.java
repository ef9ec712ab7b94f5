package dev.tributary.jobs.review.page;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.tributary.jobs.decision.EntityKey;
import dev.tributary.jobs.decision.FactReference;
import dev.tributary.jobs.decision.MissingValues;
import dev.tributary.jobs.decision.Recoding;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.decision.TableMerge;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    static Evidence of(WarehouseReads reads, Subject subject) throws SQLException {
        Catalog catalog = reads.state().worklist().catalog();
        ValueSampler sampler = new ValueSampler(reads);
        Optional<ColumnChange> change = ColumnChange.of(subject);
        if (change.isPresent()) {
            return ofChange(sampler, catalog, subject, change.get());
        }
        List<ValueSample> columns = new ArrayList<>();
        List<TableSample> tables = new ArrayList<>();
        if (subject instanceof TableMerge merge) {
            for (String source : Iterables.concat(merge.sources(), Iterables.limit(merge.members(), 1))) {
                for (Mapping mapping : Iterables.limit(catalog.mappingsOf(TableId.parse(source)), 1)) {
                    tables.add(table(sampler, mapping));
                }
            }
        } else if (subject instanceof EntityKey key) {
            ListMultimap<String, BoundColumn> bySource =
                    Multimaps.index(BoundColumn.filling(catalog, key.table(), key.column()), BoundColumn::sourceTable);
            for (String source : bySource.keySet()) {
                columns.add(sampler.ofWarehouse(key.column(), bySource.get(source)));
            }
        } else if (subject instanceof FactReference reference) {
            columns.add(column(sampler, catalog, reference.table(), reference.column()));
            columns.add(column(sampler, catalog, reference.target(), reference.key()));
        }
        return new Evidence(columns, tables, List.of(), List.of(), List.of());
    }

    private static Evidence ofChange(ValueSampler sampler, Catalog catalog, Subject subject, ColumnChange change)
            throws SQLException {
        List<BoundColumn> own = BoundColumn.named(catalog, change.source());
        List<BoundColumn> others = BoundColumn.filling(catalog, subject.table(), change.column()).stream()
                .filter(column -> !own.contains(column))
                .toList();
        ValueSample source =
                sampler.ofSource(own.isEmpty() ? change.source() : own.get(0).name(), own);
        List<ValueSample> columns = others.isEmpty()
                ? List.of(source)
                : List.of(source, sampler.ofWarehouse(subject.table() + "." + change.column(), others));
        if (own.isEmpty() || columns.stream().anyMatch(ValueSample::masked)) {
            return new Evidence(columns, List.of(), List.of(), List.of(), List.of());
        }
        Recoding recoding = change.recoding();
        List<String> unlisted = source.values().stream()
                .map(ValueSample.Share::value)
                .filter(own.get(0)
                        .among(recoding.missing())
                        .or(own.get(0).among(recoding.values().keySet()))
                        .negate())
                .toList();
        List<Translation> codes = new ArrayList<>();
        recoding.values().forEach((from, to) -> codes.add(new Translation(from, to)));
        if (source.complete() && recoding.conversion() == null && !(subject instanceof MissingValues)) {
            unlisted.forEach(value -> codes.add(new Translation(value, null)));
        }
        return new Evidence(
                columns,
                List.of(),
                codes,
                unlisted.stream()
                        .limit(recoding.conversion() == null ? 0 : CONVERSIONS)
                        .map(value -> new Translation(value, ValueSampler.converted(value, recoding.conversion())))
                        .toList(),
                recoding.missing());
    }

    private static ValueSample column(ValueSampler sampler, Catalog catalog, String table, String column)
            throws SQLException {
        return sampler.ofWarehouse(table + "." + column, BoundColumn.filling(catalog, table, column));
    }

    private static TableSample table(ValueSampler sampler, Mapping mapping) throws SQLException {
        List<ValueSample> columns = new ArrayList<>();
        for (BoundColumn column : BoundColumn.all(mapping)) {
            columns.add(sampler.ofSource(column.name(), List.of(column)));
        }
        return new TableSample(mapping.schema().table().toString(), columns);
    }
}
