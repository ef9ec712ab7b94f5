package dev.tributary.operators.source.postgres;

import static org.awaitility.Awaitility.await;

import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.ReplayedTable;
import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.capture.CaptureOutlet;
import dev.tributary.operators.source.capture.CapturePosition;
import dev.tributary.operators.source.capture.Heartbeat;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.operators.sql.Database;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Request;
import dev.tributary.state.serializer.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Reads a source with one table as a job would. Each position counts as checkpointed at once, and a new start resumes from it. */
final class Reading implements CaptureOutlet, AutoCloseable {
    private final ReplayedTable table = new ReplayedTable();
    private final UUID instance = UUID.randomUUID();
    private final AtomicLong request = new AtomicLong();
    private volatile Consumer<List<Change>> afterSend = changes -> {};
    private volatile long answered;
    private volatile CapturePosition position;
    private volatile Exception failure;
    private Capture<?> capture;
    private Thread thread;

    Reading(PostgresSpec spec) {
        use(spec);
        position = capture.beginning();
    }

    static PostgresSpec spec(Database database) {
        return spec(database, null, null);
    }

    static PostgresSpec spec(Database database, String publication, Database standby) {
        return new PostgresSpec(
                "db",
                new FileLine("test.yaml", 1),
                null,
                database,
                List.of("t"),
                Duration.ofMinutes(1),
                publication,
                standby,
                SourceFilter.NONE);
    }

    /** For the next start. */
    void use(PostgresSpec spec) {
        capture = new PostgresConnector(spec, "test").capture(new Start("test", instance, 1, Set.of()));
    }

    void afterSend(Consumer<List<Change>> action) {
        afterSend = action;
    }

    void start() {
        if (thread != null && thread.isAlive()) {
            return;
        }
        failure = null;
        thread = new Thread(() -> {
            try {
                capture.lead(position, this, new Heartbeat("db"));
            } catch (Exception e) {
                failure = e;
            }
        });
        thread.start();
    }

    /** Starts if need be, and returns each row's last column once all that the source holds now has been read. */
    Map<String, String> catchUp() throws Exception {
        long number = request.incrementAndGet();
        start();
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> answered >= number || !thread.isAlive());
        if (answered < number) {
            throw failure;
        }
        return visible();
    }

    Exception awaitFailure() {
        await().atMost(Duration.ofSeconds(30)).until(() -> !thread.isAlive());
        return failure;
    }

    synchronized Map<String, String> visible() {
        return table.visible();
    }

    synchronized int scans() {
        return table.scans();
    }

    @Override
    public void send(List<Change> changes, CapturePosition next, Runnable whileWaiting) {
        synchronized (this) {
            table.apply(changes);
        }
        position = capture.restore(Json.write(next));
        for (Change change : changes) {
            answered = change instanceof Change.CaughtUp answer ? answer.request() : answered;
        }
        afterSend.accept(changes);
    }

    @Override
    public Request request() {
        return Request.of(request.get());
    }

    @Override
    public Optional<CapturePosition> checkpointed() {
        return Optional.of(position);
    }

    void stop() throws InterruptedException {
        if (thread != null) {
            thread.interrupt();
            thread.join();
        }
    }

    @Override
    public void close() throws InterruptedException {
        stop();
    }
}
