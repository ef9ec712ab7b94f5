package dev.tributary.jobs.cli;

import dev.tributary.jobs.status.Health;
import dev.tributary.jobs.status.Wait;
import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.state.change.Vitals;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints a pipeline's {@link Health} for a person. */
final class HealthText {
    private static final String NONE = "-";
    /** An active reader reports every second or two, so a longer silence is worth showing. */
    private static final double SILENCE_SECONDS = 30;

    private HealthText() {}

    static void print(String pipeline, boolean running, Health health, PrintWriter out) {
        out.println("Pipeline " + pipeline + " is " + condition(running, health) + ". " + commit(health.lastCommit()));
        for (Wait wait : health.waits()) {
            out.println(Terminal.line((wait.stuck() ? "Stuck for " : "For ") + time(wait.seconds()) + ": "
                    + wait.reason().replace('\n', ' ')));
        }
        table(
                out,
                List.of("source", "freshness", "lag", "retained log", "state"),
                3,
                health.sources().stream()
                        .map(source -> List.of(
                                source.name(),
                                time(source.freshnessSeconds()),
                                running ? time(source.lagSeconds()) : NONE,
                                bytes(source.retainedLogBytes()),
                                state(source, running, health)))
                        .toList());
        if (!health.models().isEmpty()) {
            table(
                    out,
                    List.of("model of", "retained", "on unseen rows", "clusters", "cluster error"),
                    4,
                    health.models().stream()
                            .map(model -> List.of(
                                    model.table(),
                                    figure("%.3f", model.retained()),
                                    figure("%.3f", model.retainedHeldOut()),
                                    figure("%d", model.clusters()),
                                    figure("%.3f", model.clusterError())))
                            .toList());
        }
        if (!health.schemaChanges().isEmpty()) {
            out.println();
            out.println("The latest changes of schema, from tributary.schema_change:");
            health.schemaChanges()
                    .forEach(change -> out.println(Terminal.line("  " + change.at() + " UTC  " + change.sentence())));
        }
        out.println();
        out.println("Open proposals: " + health.openProposals()
                + (health.openProposals() == 0 ? "." : ". The proposals command lists them."));
    }

    private static String condition(boolean running, Health health) {
        if (health.isStuck()) {
            return "stuck";
        }
        return running ? "running" : health.hasFailed() ? "restarting" : "not running";
    }

    /** What becomes of a source that is not scanning. */
    private static String progress(Health.OfSource source, Health health) {
        List<Wait> waits = health.waits().stream()
                .filter(wait -> wait.source() == null || source.name().equals(wait.source()))
                .toList();
        if (waits.isEmpty()) {
            return source.caughtUp() ? "following" : "catching up";
        }
        return waits.stream().anyMatch(Wait::stuck) ? "stuck" : "waiting";
    }

    /** A table whose first column is followed by {@code figures} columns of numbers. */
    private static void table(PrintWriter out, List<String> names, int figures, List<List<String>> values) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        values.forEach(row -> rows.add(new ArrayList<>(row)));
        out.println();
        TablePrinter printer = new TablePrinter(out);
        printer.begin(
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Printer.Column(names.get(i), i > 0 && i <= figures))
                        .toList(),
                rows);
        rows.forEach(printer::row);
    }

    private static String commit(Health.@Nullable Commit commit) {
        return commit == null
                ? "Nothing is published yet."
                : "Batch " + commit.batch() + " was committed " + time(commit.secondsAgo()) + " ago, in "
                        + time(commit.seconds()) + ", with " + figure("%,d", commit.changes())
                        + (commit.changes() == 1 ? " change." : " changes.");
    }

    private static String state(Health.OfSource source, boolean running, Health health) {
        Double age = source.reportedSecondsAgo();
        if (!running && health.hasFailed()) {
            return progress(source, health);
        }
        if (age == null) {
            return running ? "starting" : "stopped";
        }
        if (!running) {
            return "stopped " + time(age) + " ago"
                    + (source.retainedLogBytes() == null ? "" : "; its log has been growing since");
        }
        Vitals.Scanning scan = source.scan();
        return (scan != null ? scan(scan) : progress(source, health))
                + (source.withheldChanges() == 0
                        ? ""
                        : figure("; %,d changes await its commit", source.withheldChanges()))
                + (age > SILENCE_SECONDS ? ", as of " + time(age) + " ago" : "");
    }

    private static String scan(Vitals.Scanning scan) {
        // An estimate that the scan has overtaken says nothing any more.
        String share = scan.estimate() <= scan.rows()
                ? " rows"
                : String.format(
                        Locale.ROOT, " of about %,d rows (%d%%)", scan.estimate(), 100 * scan.rows() / scan.estimate());
        return "scanning " + (scan.scope().isEmpty() ? scan.table().name() : scan.scope()) + ": "
                + figure("%,d", scan.rows()) + share
                + (scan.following() == 0 ? "" : ", then " + scan.following() + " more");
    }

    static String time(@Nullable Double seconds) {
        if (seconds == null) {
            return NONE;
        }
        if (seconds < 120) {
            return seconds < 1 ? figure("%.0f ms", seconds * 1e3) : figure("%.1f s", seconds);
        }
        return seconds < 7200 ? figure("%.0f min", seconds / 60) : figure("%,.1f h", seconds / 3600);
    }

    static String bytes(@Nullable Long bytes) {
        return bytes == null ? NONE : bytes < 1e9 ? figure("%.1f MB", bytes / 1e6) : figure("%,.1f GB", bytes / 1e9);
    }

    private static String figure(String format, @Nullable Number value) {
        return value == null ? NONE : String.format(Locale.ROOT, format, value);
    }
}
