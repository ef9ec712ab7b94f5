package dev.tributary.jobs.review.page;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a linked table as the page shows them: without their keys and their masked values. */
final class RecordViews {
    private static final int RESULTS = 100;
    private static final int COMPANIONS = 5;

    private final LinkedTable table;
    private final LinkEffects effects;
    private final RowHandles handles;

    /** @param entityRows how many source rows its entity has */
    record RowSummary(int handle, String source, String label, String rest, long entityRows) {}

    record LinkSummary(RowSummary first, RowSummary second, double score) {}

    /** @param more whether the search would have found further ones */
    record Found<T>(List<T> items, boolean more) {
        static <T> Found<T> of(List<T> items) {
            return new Found<>(items.subList(0, Math.min(items.size(), RESULTS)), items.size() > RESULTS);
        }
    }

    /** @param others some of the other rows of its entity */
    record Side(String source, long entityRows, List<RowSummary> others) {}

    /**
     * One column of two rows.
     *
     * @param agreement for a masked column, which has no values here, whether they agree
     * @param share in bits; null if the column played no part
     */
    record FieldPair(
            String column,
            @Nullable String first,
            @Nullable String second,
            boolean masked,
            String agreement,
            @Nullable Double share) {}

    /** @param score null if the linker has none for the pair */
    record Pair(
            Side first,
            Side second,
            boolean together,
            List<FieldPair> fields,
            @Nullable Double score,
            String why) {}

    record Comparison(Pair pair, List<String> ifLinked, List<String> ifParted) {}

    RecordViews(WarehouseReads reads, String table, RowHandles handles) {
        this.table = new LinkedTable(reads, table);
        this.effects = new LinkEffects(reads, this.table);
        this.handles = handles;
    }

    Found<RowSummary> rows(String words) throws SQLException {
        return Found.of(List.copyOf(summaries(table.search(words, RESULTS + 1)).values()));
    }

    Found<LinkSummary> links(String words) throws SQLException {
        List<LinkedTable.MadeLink> links = table.links(words, RESULTS + 1);
        Map<RowId, RowSummary> rows = summaries(table.rows(links.stream()
                        .flatMap(link ->
                                Stream.of(link.rows().first(), link.rows().second()))
                        .toList())
                .values());
        return Found.of(links.stream()
                .map(link -> new LinkSummary(
                        requireNonNull(rows.get(link.rows().first())),
                        requireNonNull(rows.get(link.rows().second())),
                        link.score()))
                .toList());
    }

    /** Empty if one of the rows is gone. */
    Optional<Comparison> compare(RowPair ids) throws SQLException {
        Map<RowId, LinkedTable.SourceRow> found = table.rows(List.of(ids.first(), ids.second()));
        LinkedTable.SourceRow first = found.get(ids.first());
        LinkedTable.SourceRow second = found.get(ids.second());
        if (first == null || second == null) {
            return Optional.empty();
        }
        Optional<LinkedTable.Verdict> verdict = table.verdict(ids);
        Pair pair = new Pair(
                side(first),
                side(second),
                first.entity().equals(second.entity()),
                fields(first, second, verdict.map(LinkedTable.Verdict::shares).orElse(Map.of())),
                verdict.map(LinkedTable.Verdict::score).orElse(null),
                verdict.map(LinkedTable.Verdict::why).orElse(""));
        return Optional.of(new Comparison(pair, effects.ofLinking(List.of(ids)), effects.ofParting(first, second)));
    }

    private List<FieldPair> fields(
            LinkedTable.SourceRow first, LinkedTable.SourceRow second, Map<String, Double> shares) {
        List<FieldPair> fields = new ArrayList<>();
        List<TargetColumn> columns = table.table().columns();
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.get(i).name();
            String one = first.values().get(i);
            String other = second.values().get(i);
            if (one != null || other != null) {
                fields.add(
                        table.hides(columns.get(i))
                                ? new FieldPair(name, null, null, true, agreement(one, other), shares.get(name))
                                : new FieldPair(name, one, other, false, "", shares.get(name)));
            }
        }
        // A share need not be one column's, and the score cannot be followed without it.
        new TreeMap<>(shares).forEach((name, bits) -> {
            if (table.table().slot(name) < 0) {
                fields.add(new FieldPair(name, "", "", false, "", bits));
            }
        });
        return fields;
    }

    private static String agreement(@Nullable String one, @Nullable String other) {
        if (Strings.isNullOrEmpty(one) || Strings.isNullOrEmpty(other)) {
            return "One of them has no value.";
        }
        return Objects.equals(one, other) ? "The same in both." : "They differ.";
    }

    private Side side(LinkedTable.SourceRow row) throws SQLException {
        Map<RowId, RowSummary> members = summaries(table.members(row.entity(), COMPANIONS + 1));
        long size = members.values().iterator().next().entityRows();
        members.remove(row.id());
        return new Side(row.id().source(), size, List.copyOf(members.values()));
    }

    private Map<RowId, RowSummary> summaries(Collection<LinkedTable.SourceRow> rows) throws SQLException {
        Map<RowId, Long> sizes =
                table.sizes(rows.stream().map(LinkedTable.SourceRow::entity).toList());
        Map<RowId, RowSummary> summaries = new LinkedHashMap<>();
        rows.forEach(row -> summaries.put(
                row.id(),
                new RowSummary(
                        handles.of(row.id()),
                        row.id().source(),
                        table.label(row),
                        table.rest(row),
                        sizes.getOrDefault(row.entity(), 1L))));
        return summaries;
    }
}
