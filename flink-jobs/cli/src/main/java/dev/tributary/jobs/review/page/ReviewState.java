package dev.tributary.jobs.review.page;

import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.jobs.plan.Planner;
import dev.tributary.jobs.review.Review;
import dev.tributary.jobs.review.Worklist;
import dev.tributary.operators.match.Published;
import dev.tributary.operators.warehouse.postgres.ledger.Ledger;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.Refusal;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline and its list at one moment. The page's calls share it, so that stepping through a long list does not read that again.
 *
 * @param destination null before the first run
 * @param loaded the catalog that the warehouse's tables follow, which lags behind that of the worklist until decisions are applied
 * @param subjects by id, those of the open and of the decided entries
 */
record ReviewState(
        Pipeline pipeline,
        Worklist worklist,
        @Nullable Destination destination,
        Catalog loaded,
        MaskedColumns masked,
        Map<String, Subject> subjects) {

    static ReviewState read(Review review) throws SQLException {
        Worklist worklist = review.list();
        Pipeline pipeline = review.pipeline();
        Destination destination = review.destination().orElse(null);
        Optional<Published> published = destination == null ? Optional.empty() : Planner.published(destination);
        Catalog loaded = published.map(each -> each.decided().catalog()).orElse(Catalog.EMPTY);
        Map<String, Subject> subjects = new HashMap<>();
        worklist.open().forEach(proposal -> subjects.put(proposal.id(), proposal.subject()));
        worklist.decided().forEach(ruling -> subjects.put(ruling.id(), ruling.subject()));
        return new ReviewState(
                pipeline,
                worklist,
                published.isPresent() ? destination : null,
                loaded,
                new MaskedColumns(pipeline, loaded, worklist),
                subjects);
    }

    Subject subject(String id) {
        return Optional.ofNullable(subjects.get(id))
                .orElseThrow(() -> new Refusal("This entry is no longer on the list. Reload the page."));
    }

    Destination main() {
        if (destination == null) {
            throw new Refusal("Nothing is loaded yet. Run the pipeline first.");
        }
        return destination;
    }

    boolean isRunning() throws SQLException {
        if (destination == null) {
            return false;
        }
        try (Connection connection = destination.connect()) {
            return new Ledger(connection, pipeline.name()).isLocked();
        }
    }

    /** A source column such as {@code south.person.gender}, if the warehouse has a column for it. */
    Optional<BoundColumn> stored(String source) {
        return BoundColumn.named(loaded, source).stream()
                .filter(column ->
                        tableOf(column.mapping()).slot(column.binding().column()) >= 0)
                .findFirst();
    }

    /** The table that one of the loaded mappings fills. */
    TargetTable tableOf(Mapping mapping) {
        return loaded.table(mapping.target()).orElseThrow();
    }

    /** The first of the warehouses that hold a table. */
    Destination warehouseOf(TargetTable table) {
        return main().all().stream()
                .filter(each -> table.warehouses().contains(each.warehouse()))
                .findFirst()
                .orElseThrow(() -> new Refusal("Table " + table.name() + " is in no warehouse that the file names."));
    }

    List<String> linkedTables() {
        return loaded.tables().stream()
                .filter(table -> table.grouping().linking() != null)
                .map(TargetTable::name)
                .toList();
    }
}
