package dev.tributary.jobs.review.page;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.TargetTable;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Which source columns fill each column of a warehouse table, and why. */
record MappedTable(String name, List<String> sources, List<MappedColumn> columns) {
    record MappedColumn(String name, String type, List<Placed> from) {}

    record Placed(String source, String column, String status, String why) {}

    static List<MappedTable> of(Catalog catalog) {
        ListMultimap<String, Decision> decisions = Multimaps.index(catalog.decisions(), Decision::target);
        return catalog.tables().stream()
                .map(table -> of(table, decisions.get(table.name())))
                .toList();
    }

    private static MappedTable of(TargetTable table, List<Decision> decisions) {
        ListMultimap<String, Placed> byColumn = ArrayListMultimap.create();
        // A column that several schemas of a source table have is listed once, with the first decision about it.
        Set<List<String>> listed = new HashSet<>();
        for (Decision decision : decisions) {
            String source = decision.table().toString();
            decision.columns().stream()
                    .filter(placed -> listed.add(List.of(source, placed.source(), placed.column())))
                    .forEach(placed -> byColumn.put(
                            placed.column(),
                            new Placed(
                                    source,
                                    placed.source(),
                                    placed.status().name().toLowerCase(Locale.ROOT),
                                    placed.why())));
        }
        return new MappedTable(
                table.name(),
                decisions.stream()
                        .map(each -> each.table().toString())
                        .distinct()
                        .toList(),
                table.columns().stream()
                        .map(column ->
                                new MappedColumn(column.name(), column.type().sql(), byColumn.get(column.name())))
                        .toList());
    }
}
