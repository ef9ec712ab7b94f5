package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.match.Published;
import dev.tributary.operators.source.Finding;
import dev.tributary.operators.warehouse.postgres.ledger.RevisionLog;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.star.Renames;
import dev.tributary.operators.warehouse.postgres.star.Restatement;
import dev.tributary.operators.warehouse.postgres.star.StarSchema;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.Routes;
import dev.tributary.state.rule.TableRule;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What new rules would change in the warehouse. It is worked out from the stored samples, and reads no source. */
public record RevisionPreview(Revision revision, Revision current, Catalog before, Catalog after, List<Finding> notes) {
    /** Where a source column is that has no place in the warehouse. */
    private static final String ROW_STORE = "the row store";

    public static RevisionPreview of(Pipeline pipeline, Destination destination) throws SQLException {
        List<Finding> notes = new ArrayList<>();
        Published published = Planner.published(destination, notes);
        if (published == null) {
            throw new Refusal("Pipeline " + pipeline.name()
                    + " has published nothing yet. Let its first batch arrive, or run it with this file.");
        }
        if (published.decided().catalog().outdated()) {
            throw new Refusal("Cannot apply " + pipeline.file().getFileName()
                    + ": an earlier release loaded the warehouse.\nRun or upgrade the job with this release first.");
        }
        if (!published.revision().rules().sources().equals(pipeline.rules().sources())) {
            throw new Refusal("Cannot apply " + pipeline.file().getFileName()
                    + ": its sources are not those of the job, which has "
                    + String.join(", ", published.revision().rules().sources()) + ".\nStop the job and run this file.");
        }
        if (!Routes.of(published.revision().rules()).equals(Routes.of(pipeline.rules()))) {
            throw new Refusal(
                    "Cannot apply " + pipeline.file().getFileName()
                            + ": it sends tables to other warehouses than the job does, or under other names.\nStop the job and run this file.");
        }
        if (!published.revision().rules().views().equals(pipeline.rules().views())) {
            throw new Refusal("Cannot apply " + pipeline.file().getFileName()
                    + ": its views are not those of the job.\nStop the job and run this file, or use upgrade.");
        }
        if (!published.revision().rules().filters().equals(pipeline.rules().filters())) {
            throw new Refusal(
                    "Cannot apply " + pipeline.file().getFileName()
                            + ": a source's \"where\" is not that of the job.\nStop the job and run this file, or use upgrade.");
        }
        if (!published.revision().rules().holds().equals(pipeline.rules().holds())) {
            throw new Refusal(
                    "Cannot apply " + pipeline.file().getFileName()
                            + ": it reads other new columns than the job does.\nStop the job and run this file, or use upgrade.");
        }
        if (pipeline.rules().links() && !published.revision().rules().links()) {
            throw new Refusal(
                    "Cannot apply " + pipeline.file().getFileName()
                            + ": a pipeline's first linked table needs a new job.\nStop the job and run this file, or use upgrade.");
        }
        MaskChange.refuse(pipeline, destination);
        Catalog after = Planner.decide(pipeline, destination, published, List.of(), notes);
        try (RevisionLog log = RevisionLog.open(destination)) {
            return new RevisionPreview(
                    log.revisionFor(pipeline.rules()),
                    published.revision(),
                    published.decided().catalog(),
                    after,
                    notes);
        }
    }

    /** A line for each table, column and rule that changes. */
    public List<String> changes() {
        Restatement restated = Restatement.of(StarSchema.of(before), after);
        Renames renames = restated.renames();
        List<String> lines = new ArrayList<>(RenameText.of(restated));
        compare(
                homes(before, renames),
                homes(after, Renames.NONE),
                (source, was, now) -> lines.add(source + " moves from " + Objects.requireNonNullElse(was, ROW_STORE)
                        + " to " + Objects.requireNonNullElse(now, ROW_STORE) + "."));
        compare(
                types(before, renames),
                types(after, Renames.NONE),
                (column, was, now) -> lines.add(
                        was == null
                                ? column + " is added, as " + now + "."
                                : now == null
                                        ? column + " is removed."
                                        : column + " changes from " + was + " to " + now + "."));
        compare(
                rules(current, renames),
                rules(revision, Renames.NONE),
                (table, was, now) -> lines.add("The rules of " + table
                        + (was == null ? " are new." : now == null ? " are removed." : " change.")));
        Set<TableId> reconformed = new LinkedHashSet<>();
        after.mappings().stream()
                .filter(mapping -> !before.mappings().contains(mapping))
                .forEach(mapping -> reconformed.add(mapping.schema().table()));
        lines.add(
                reconformed.isEmpty()
                        ? "No row needs to be conformed again."
                        : "The rows of "
                                + reconformed.stream().map(TableId::toString).collect(joining(", "))
                                + " are conformed again.");
        return lines;
    }

    private interface Report<V> {
        void changed(String name, @Nullable V was, @Nullable V now);
    }

    private static <V> void compare(Map<String, V> before, Map<String, V> after, Report<V> report) {
        for (String name : Sets.union(before.keySet(), after.keySet())) {
            if (!Objects.equals(before.get(name), after.get(name))) {
                report.changed(name, before.get(name), after.get(name));
            }
        }
    }

    private static Map<String, String> homes(Catalog catalog, Renames renames) {
        Map<String, String> homes = new LinkedHashMap<>();
        for (Decision decision : catalog.decisions()) {
            decision.columns()
                    .forEach(placed -> homes.put(
                            decision.table() + "." + placed.source(),
                            catalog.table(decision.target()).orElseThrow().slot(placed.column()) < 0
                                    ? ROW_STORE
                                    : name(renames, decision.target(), placed.column())));
        }
        return homes;
    }

    private static Map<String, String> types(Catalog catalog, Renames renames) {
        Map<String, String> types = new LinkedHashMap<>();
        for (TargetTable table : catalog.tables()) {
            table.columns()
                    .forEach(column -> types.put(
                            "Column " + name(renames, table.name(), column.name()),
                            column.type().sql()));
        }
        return types;
    }

    private static String name(Renames renames, String table, String column) {
        return renames.table(table) + "." + renames.column(table, column);
    }

    private static Map<String, TableRule> rules(Revision revision, Renames renames) {
        Map<String, TableRule> rules = new LinkedHashMap<>();
        revision.rules().tables().forEach(rule -> rules.put(renames.table(rule.name()), rule));
        return rules;
    }
}
