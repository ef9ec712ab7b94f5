package dev.tributary.operators.source.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.capture.CaptureOutlet;
import dev.tributary.operators.source.capture.CapturePosition;
import dev.tributary.operators.source.capture.Heartbeat;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Request;
import dev.tributary.state.serializer.Json;
import java.io.StringReader;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.postgresql.PGConnection;

/** Stops the feed at chosen positions, as a checkpoint would, and resumes it from there. */
@Timeout(value = 2, unit = TimeUnit.MINUTES)
class ResumeIT {
    private final TestDatabase source =
            TestDatabase.create("CREATE TABLE t (id integer PRIMARY KEY)", "CREATE TABLE other (n integer)");
    private final Capture<?> capture = new PostgresConnector(
                    new PostgresSpec(
                            "db",
                            new FileLine("test.yaml", 1),
                            null,
                            source.database(),
                            List.of("t"),
                            Duration.ofMinutes(1),
                            null,
                            null,
                            SourceFilter.NONE),
                    "test")
            .capture(new Start("test", UUID.randomUUID(), 1, Set.of()));

    /** The keys of the upserts that were sent, and the position after them. */
    private final List<String> keys = new ArrayList<>();

    private CapturePosition position = capture.beginning();

    /** Runs the capture until a delivery passes the test. Each position counts as checkpointed at once. */
    private void runUntil(Predicate<List<Change>> stop) {
        CaptureOutlet outlet = new CaptureOutlet() {
            @Override
            public void send(List<Change> changes, CapturePosition next, Runnable whileWaiting)
                    throws InterruptedException {
                changes.stream()
                        .filter(Change.Upsert.class::isInstance)
                        .forEach(change ->
                                keys.add(((Change.Upsert) change).key().text()));
                position = capture.restore(Json.write(next));
                if (stop.test(changes)) {
                    throw new InterruptedException();
                }
            }

            @Override
            public Request request() {
                return Request.of(1);
            }

            @Override
            public Optional<CapturePosition> checkpointed() {
                return Optional.of(position);
            }
        };
        assertThatThrownBy(() -> capture.lead(position, outlet, new Heartbeat("db")))
                .isInstanceOf(InterruptedException.class);
    }

    private LogPosition log() {
        return (LogPosition) position.log();
    }

    private void catchUp() {
        runUntil(changes -> changes.stream().anyMatch(Change.CaughtUp.class::isInstance));
    }

    private void assertRefused(String cause) {
        assertThatThrownBy(() -> capture.lead(position, null, new Heartbeat("db")))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(cause, "--rescan db");
    }

    @Test
    void theFirstChangeAfterAPositionReachedByHeartbeatsIsNotLost() {
        catchUp();
        for (int id = 1; id <= 6; id++) {
            source.execute("INSERT INTO other VALUES (1)");
            long end = Slot.lsn(source.value("SELECT pg_current_wal_lsn()"));
            runUntil(changes -> log().lsn() >= end);
            source.execute("INSERT INTO t VALUES (" + id + ")");
            catchUp();
        }
        assertThat(keys).containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void stopsInsideALargeCopyLoseAndRepeatNothing() throws Exception {
        catchUp();
        List<String> ids =
                IntStream.range(0, 30_000).mapToObj(Integer::toString).toList();
        try (Connection connection = source.database().connect()) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY t FROM STDIN", new StringReader(String.join("\n", ids)));
        }
        for (int stop = 0; stop < 3; stop++) {
            runUntil(changes -> changes.stream().anyMatch(Change.Upsert.class::isInstance));
            assertThat(log().partial()).isPositive();
        }
        catchUp();
        assertThat(keys).isEqualTo(ids);
    }

    @Test
    void aTransactionThatWasOpenAtTheStopArrivesWhole() throws Exception {
        catchUp();
        try (Connection early = source.database().connect()) {
            early.setAutoCommit(false);
            Sql.execute(early, "INSERT INTO t VALUES (1)");
            source.execute("INSERT INTO t VALUES (2)");
            catchUp();
            Sql.execute(early, "INSERT INTO t VALUES (3)");
            early.commit();
        }
        catchUp();
        assertThat(keys).containsExactly("2", "1", "3");
    }

    @Test
    void aScanUnderWritesAndTheLogAfterItMissNoRow() {
        CompletableFuture<TestDatabase> writes = CompletableFuture.supplyAsync(
                () -> source.execute(
                        "DO $$ BEGIN FOR i IN 1..1500 LOOP INSERT INTO t VALUES (i); COMMIT; PERFORM pg_sleep(0.001); COMMIT; END LOOP; END $$"));
        catchUp();
        writes.join();
        catchUp();
        assertThat(Set.copyOf(keys)).hasSize(1500);
    }

    @Test
    void aLostSlotIsRefusedAndNotMadeAnew() {
        catchUp();
        source.dropSlots();
        assertRefused("is gone");
        assertThat(source.column("SELECT slot_name FROM pg_replication_slots WHERE database = current_database()"))
                .isEmpty();
    }

    @Test
    void aSlotThatWasMadeAgainUnderItsNameIsRefused() {
        catchUp();
        source.dropSlots();
        source.execute(
                "INSERT INTO t VALUES (1)",
                "SELECT pg_create_logical_replication_slot(pubname, 'pgoutput') FROM pg_publication");
        assertRefused("ahead of the restored state");
    }

    @Test
    void aTableThatLeftThePublicationIsScannedAgain() {
        catchUp();
        source.execute(
                "ALTER PUBLICATION " + source.value("SELECT pubname FROM pg_publication") + " DROP TABLE t",
                "INSERT INTO t VALUES (1)");
        catchUp();
        assertThat(keys).containsExactly("1");
    }
}
