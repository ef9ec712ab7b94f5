package dev.tributary.jobs.review.page;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.tributary.jobs.decision.ColumnMask;
import dev.tributary.jobs.decision.RowLink;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.plan.Proposal;
import dev.tributary.state.row.RowId;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open and the decided entries, as the page lists them. */
record EntryList(String pipeline, boolean running, List<Open> open, List<Decided> decided, List<String> linkedTables) {
    record Open(
            String id,
            String kind,
            String table,
            String title,
            String subtitle,
            String reason,
            double confidence,
            boolean sure) {}

    record Decided(
            String id,
            String kind,
            String table,
            String title,
            String subtitle,
            boolean accepted,
            String by,
            String at,
            @Nullable String why) {}

    /** The latest decisions come first. */
    static EntryList read(WarehouseReads reads) throws SQLException {
        ReviewState state = reads.state();
        Titles titles = new Titles(state, labels(reads));
        return new EntryList(
                state.pipeline().name(),
                state.isRunning(),
                state.worklist().open().stream().map(titles::open).toList(),
                state.worklist().decided().stream()
                        .sorted(Comparator.comparing(Ruling::at).reversed())
                        .map(titles::decided)
                        .toList(),
                state.linkedTables());
    }

    private static Map<RowId, String> labels(WarehouseReads reads) throws SQLException {
        Map<RowId, String> labels = new HashMap<>();
        for (String name : reads.state().linkedTables()) {
            LinkedTable table = new LinkedTable(reads, name);
            table.rows(Streams.stream(Iterables.filter(reads.state().subjects().values(), RowLink.class))
                            .filter(link -> link.table().equals(name))
                            .flatMap(link ->
                                    Stream.of(link.rows().first(), link.rows().second()))
                            .toList())
                    .forEach((id, row) -> labels.put(id, table.label(row)));
        }
        return labels;
    }

    /** A link goes by its rows' values, since their keys tell a person nothing and may be masked. */
    private record Titles(ReviewState state, Map<RowId, String> labels) {
        Open open(Proposal proposal) {
            Subject subject = proposal.subject();
            return new Open(
                    proposal.id(),
                    subject.kind().word(),
                    subject.table(),
                    title(subject),
                    subtitle(subject),
                    maskedChange(subject).isPresent() ? "Its values are not shown." : proposal.reason(),
                    proposal.confidence(),
                    proposal.sure());
        }

        Decided decided(Ruling ruling) {
            Subject subject = ruling.subject();
            return new Decided(
                    ruling.id(),
                    subject.kind().word(),
                    subject.table(),
                    title(subject),
                    subtitle(subject),
                    ruling.accepted(),
                    ruling.by(),
                    ruling.at().toString(),
                    ruling.why());
        }

        private String title(Subject subject) {
            if (subject instanceof RowLink link) {
                return Stream.of(link.rows().first(), link.rows().second())
                        .map(row -> labels.getOrDefault(row, "A row that is gone"))
                        .distinct()
                        .collect(Collectors.joining(" ↔ "));
            }
            if (subject instanceof ColumnMask mask) {
                return "Hide " + mask.source();
            }
            return maskedChange(subject)
                    .map(change -> "Write the values of " + change.source() + " as " + change.column() + " has them")
                    .orElse(subject.title());
        }

        /** Its title and its reason may quote the values. */
        private Optional<ColumnChange> maskedChange(Subject subject) {
            return ColumnChange.of(subject)
                    .filter(change -> Stream.concat(
                                    Stream.of(change.column()),
                                    BoundColumn.named(state.worklist().catalog(), change.source()).stream()
                                            .map(column -> column.binding().column()))
                            .anyMatch(column -> state.masked().hides(subject.table(), column)));
        }

        private static String subtitle(Subject subject) {
            return subject instanceof RowLink link
                    ? link.rows().first().source() + " and "
                            + link.rows().second().source()
                    : subject.table();
        }
    }
}
