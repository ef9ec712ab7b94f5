package dev.tributary.jobs.status;

import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.Quality;
import dev.tributary.operators.warehouse.SourceStatus;
import dev.tributary.operators.warehouse.postgres.ledger.SchemaChangeLog;
import dev.tributary.operators.warehouse.postgres.monitor.Activity;
import dev.tributary.operators.warehouse.postgres.monitor.QualityQuery;
import dev.tributary.operators.warehouse.postgres.monitor.SourceHeartbeats;
import dev.tributary.state.change.Vitals;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a pipeline is doing, by its warehouse alone.
 *
 * @param lastCommit null before the first
 * @param proposals the ids of those that are open
 * @param schemaChanges the latest, oldest first
 */
public record Health(
        @Nullable Commit lastCommit,
        List<OfSource> sources,
        long openProposals,
        List<String> proposals,
        List<Quality.OfModel> models,
        List<Wait> waits,
        List<SchemaChangeLog.Entry> schemaChanges) {
    private static final int SCHEMA_CHANGES_SHOWN = 10;
    private static final String LAST_COMMIT =
            "SELECT number, changes, extract(epoch FROM clock_timestamp() - committed_at),"
                    + " extract(epoch FROM committed_at - began_at) FROM tributary.ledger WHERE pipeline = ? ORDER BY number DESC LIMIT 1";

    /** The last transaction, and how long it took. */
    public record Commit(long batch, long changes, double secondsAgo, double seconds) {}

    /**
     * One source. All but its name is null until the job has reported it.
     *
     * @param freshnessSeconds the warehouse holds all that the source held this long ago
     * @param reportedSecondsAgo the age of the figures that follow
     * @param withheldChanges those that wait for the source to reach a commit
     */
    public record OfSource(
            String name,
            @Nullable Double freshnessSeconds,
            @Nullable Double reportedSecondsAgo,
            @Nullable Double lagSeconds,
            @Nullable Long retainedLogBytes,
            boolean caughtUp,
            long withheldChanges,
            Vitals.@Nullable Scanning scan) {
        private static OfSource of(String name, @Nullable SourceStatus pulse) {
            if (pulse == null) {
                return new OfSource(name, null, null, null, null, false, 0, null);
            }
            Vitals vitals = pulse.vitals();
            return new OfSource(
                    name,
                    pulse.publishedTo() == 0 ? null : since(pulse.publishedTo()),
                    since(vitals.at()),
                    vitals.lagMillis() / 1e3,
                    vitals.retainedLogBytes(),
                    vitals.readTo() > 0,
                    pulse.withheldChanges(),
                    vitals.scan());
        }

        private static double since(long time) {
            return Math.max(0, System.currentTimeMillis() - time) / 1e3;
        }
    }

    public boolean isStuck() {
        return waits.stream().anyMatch(Wait::stuck);
    }

    /** Whether the job has failed a moment ago, and has not recovered. */
    public boolean hasFailed() {
        return waits.stream().anyMatch(wait -> wait.kind() == Wait.Kind.FAILURE);
    }

    /**
     * Reads it.
     *
     * @param running whether a job holds the pipeline's lock
     * @param interval that between the job's checkpoints
     */
    public static Health read(
            Connection connection,
            String name,
            List<String> sources,
            boolean running,
            Duration interval,
            List<String> proposals)
            throws SQLException {
        Quality quality = QualityQuery.read(connection, name);
        Map<String, SourceStatus> pulses = SourceHeartbeats.read(connection, name);
        List<Wait> waits = new Waits(
                        running, Activity.read(connection, name), pulses, interval, System.currentTimeMillis())
                .of(sources);
        return new Health(
                Sql.first(
                                connection,
                                LAST_COMMIT,
                                row -> new Commit(row.getLong(1), row.getLong(2), row.getDouble(3), row.getDouble(4)),
                                name)
                        .orElse(null),
                sources.stream()
                        .map(source -> OfSource.of(source, pulses.get(source)))
                        .toList(),
                proposals.size(),
                List.copyOf(proposals),
                quality.models(),
                waits,
                SchemaChangeLog.read(connection, name, 0, SCHEMA_CHANGES_SHOWN));
    }
}
