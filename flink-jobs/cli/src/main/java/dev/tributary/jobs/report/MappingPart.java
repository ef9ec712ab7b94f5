package dev.tributary.jobs.report;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Where one warehouse table's rows and columns come from. */
record MappingPart(String name, String summary, List<Source> sources, List<Line> lines, boolean open) {
    /** A source table. Without scores, there was no table to compare it with. */
    record Source(String name, String rows, List<String> scores, String why) {}

    /** A warehouse column, with a cell for each source table. */
    record Line(String column, String type, List<Cell> cells) {}

    record Cell(List<Placed> placed) {}

    record Placed(String source, String status, String score, String why) {}

    static MappingPart of(TableCounts census) {
        List<ListMultimap<String, Decision.Placement>> byColumn = new ArrayList<>();
        for (TableCounts.Feed feed : census.feeds()) {
            byColumn.add(Multimaps.index(feed.placements(), Decision.Placement::column));
        }
        List<Line> lines = census.table().columns().stream()
                .map(column -> new Line(
                        column.name(),
                        column.type().sql(),
                        byColumn.stream()
                                .map(feed -> new Cell(feed.get(column.name()).stream()
                                        .map(MappingPart::placed)
                                        .toList()))
                                .toList()))
                .toList();
        int feeds = census.feeds().size();
        return new MappingPart(
                census.name(),
                lines.size() + " columns from " + feeds + (feeds == 1 ? " source table" : " source tables"),
                census.feeds().stream().map(MappingPart::source).toList(),
                lines,
                feeds > 1);
    }

    private static Source source(TableCounts.Feed feed) {
        Decision first = feed.decisions().get(0);
        Scores scores = first.scores();
        return new Source(
                feed.source(),
                Figures.count(feed.rows()),
                scores == null
                        ? List.of()
                        : Stream.of(
                                        scores.mvrs(),
                                        scores.frs(),
                                        scores.rs(),
                                        scores.tor(),
                                        scores.dcom(),
                                        scores.fcom())
                                .map(Figures::score)
                                .toList(),
                first.why());
    }

    private static Placed placed(Decision.Placement placed) {
        boolean scored = placed.status() == Decision.Status.ACCEPTED || placed.status() == Decision.Status.PROPOSED;
        return new Placed(
                placed.source(),
                placed.status().name().toLowerCase(Locale.ROOT),
                scored ? Figures.score(placed.score()) : "",
                placed.why());
    }
}
