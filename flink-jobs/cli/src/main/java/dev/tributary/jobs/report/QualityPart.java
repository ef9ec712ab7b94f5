package dev.tributary.jobs.report;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.tributary.jobs.review.QuarantineAdvice;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.Decision;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How complete each source table's rows are, and which were turned away. */
record QualityPart(long quarantined, List<Line> lines, List<Reason> reasons) {
    private static final String COUNTS =
            "SELECT source, count(*) FROM tributary.quarantine WHERE pipeline = ? GROUP BY 1";
    private static final String REASONS = Sql.resource(QualityPart.class, "reasons.sql");
    private static final String RULES = Sql.resource(QualityPart.class, "rules.sql");
    private static final int GAPS_NAMED = 4;
    private static final int LONGEST_TEXT = 400;

    record Line(
            String source, String rows, String quarantined, boolean alert, String filled, long bar, List<Gap> gaps) {}

    record Gap(String column, String share) {}

    /** Quarantined rows whose reasons differ only in a value, with one of them if values were asked for. */
    record Reason(
            String source,
            String rows,
            String reason,
            @Nullable Example example) {}

    record Example(String key, String file, String raw) {}

    static QualityPart read(Connection connection, String pipeline, List<TableCounts> tables, boolean values)
            throws SQLException {
        Map<String, Long> quarantined = new TreeMap<>(ImmutableMap.copyOf(
                Sql.list(connection, COUNTS, row -> Map.entry(row.getString(1), row.getLong(2)), pipeline)));
        long total = quarantined.values().stream().mapToLong(Long::longValue).sum();
        List<Line> lines = new ArrayList<>();
        for (TableCounts table : tables) {
            for (TableCounts.Feed feed : table.feeds()) {
                lines.add(line(
                        feed, table.unstored(), Objects.requireNonNullElse(quarantined.remove(feed.source()), 0L)));
            }
        }
        // What is left are sources of which no row could be read.
        quarantined.forEach((source, rows) ->
                lines.add(line(new TableCounts.Feed(source, List.of(), 0, Map.of()), List.of(), rows)));
        return new QualityPart(total, lines, values ? examples(connection, pipeline) : rules(connection, pipeline));
    }

    /** A row's own reason, key and file may each quote it, so the words come from the rule alone. */
    private static List<Reason> rules(Connection connection, String pipeline) throws SQLException {
        return Sql.list(
                connection,
                RULES,
                row -> new Reason(
                        row.getString("source"),
                        Figures.count(row.getLong("rows")),
                        QuarantineAdvice.of(row.getString("rule")).reason(),
                        null),
                pipeline);
    }

    private static List<Reason> examples(Connection connection, String pipeline) throws SQLException {
        return Sql.list(
                connection,
                REASONS,
                row -> new Reason(
                        row.getString("source"),
                        Figures.count(row.getLong("rows")),
                        Figures.brief(row.getString("reason"), LONGEST_TEXT),
                        new Example(
                                Figures.brief(row.getString("key"), LONGEST_TEXT),
                                row.getString("file"),
                                Figures.brief(row.getString("raw"), LONGEST_TEXT))),
                pipeline,
                pipeline);
    }

    /** Only the columns that the source has, and the table stores, can have gaps. */
    private static Line line(TableCounts.Feed feed, List<String> unstored, long quarantined) {
        Map<String, Long> nulls = Maps.toMap(
                feed.placements().stream()
                        .map(Decision.Placement::column)
                        .filter(column -> !unstored.contains(column))
                        .toList(),
                column -> feed.nulls().getOrDefault(column, 0L));
        long cells = feed.rows() * nulls.size();
        long filled = cells - nulls.values().stream().mapToLong(Long::longValue).sum();
        List<Gap> gaps = nulls.entrySet().stream()
                .filter(column -> column.getValue() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(GAPS_NAMED)
                .map(column -> new Gap(column.getKey(), Figures.percent(column.getValue(), feed.rows())))
                .toList();
        return new Line(
                feed.source(),
                Figures.count(feed.rows()),
                Figures.count(quarantined),
                quarantined > 0,
                cells == 0 ? "" : Figures.percent(filled, cells),
                Figures.bar((double) filled / Math.max(1, cells)),
                gaps);
    }
}
