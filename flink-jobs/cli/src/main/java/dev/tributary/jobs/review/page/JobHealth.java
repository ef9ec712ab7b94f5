package dev.tributary.jobs.review.page;

import dev.tributary.jobs.graph.JobSettings;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.jobs.status.Health;
import dev.tributary.jobs.status.Status;
import dev.tributary.jobs.status.StatusReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.CheckpointingOptions;

/** The part of a {@link Status} that the page shows. The rest can name codes, which may be those of a hidden column. */
record JobHealth(boolean running, Health health, boolean counted, List<TableRows> tables, List<String> notes) {
    /** @param figures the rows read, loaded, de-duplicated, filtered, quarantined and waiting */
    record TableRows(String name, List<Long> figures) {}

    static JobHealth read(ReviewState state) throws SQLException {
        Pipeline pipeline = state.pipeline();
        boolean running = state.isRunning();
        try (Connection connection = state.main().connect()) {
            Duration interval = JobSettings.of(pipeline).get(CheckpointingOptions.CHECKPOINTING_INTERVAL);
            Health health =
                    Health.read(connection, pipeline.name(), pipeline.rules().sources(), running, interval, List.of());
            Status status = StatusReader.read(connection, state.main(), pipeline.rules(), running, health);
            return new JobHealth(
                    running,
                    health,
                    status.counted(),
                    status.tables().stream().map(JobHealth::rows).toList(),
                    notes(status));
        }
    }

    private static TableRows rows(Status.Table table) {
        return new TableRows(
                table.name().isEmpty() ? table.sources().get(0) : table.name(),
                List.of(
                        table.read(),
                        table.loaded(),
                        table.deduplicated(),
                        table.filtered(),
                        table.quarantined(),
                        table.waiting()));
    }

    private static List<String> notes(Status status) {
        List<String> notes = new ArrayList<>();
        if (status.rebuilding()) {
            notes.add("A rebuild is unfinished. Nothing is published until every source has been read.");
        }
        status.tables().stream()
                .filter(table -> table.unaccounted() != 0)
                .forEach(table ->
                        notes.add("The rows of " + table.name() + " do not add up. The verify command names them."));
        status.links().forEach(links -> notes.add(links.counts()));
        notes.addAll(status.unjoined());
        notes.addAll(status.viewGaps());
        return notes;
    }
}
