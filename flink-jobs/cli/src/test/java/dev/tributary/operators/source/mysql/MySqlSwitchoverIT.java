package dev.tributary.operators.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tributary.jobs.fixture.Relay;
import dev.tributary.jobs.fixture.TestMySql;
import dev.tributary.jobs.fixture.TestPipeline;
import dev.tributary.operators.source.Finding;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The source's address leads first to one server, and then to another of its replica set. */
@Timeout(value = 4, unit = TimeUnit.MINUTES)
class MySqlSwitchoverIT {
    private static ReplicaSet servers;

    private TestMySql old;
    private TestMySql next;
    private Relay relay;
    private MySqlSpec spec;
    private Replica job;

    @BeforeAll
    static void startServers() {
        servers = ReplicaSet.start();
    }

    @AfterAll
    static void stopServers() {
        if (servers != null) {
            servers.close();
        }
    }

    @BeforeEach
    void replicate() throws IOException {
        servers.reset();
        old = TestMySql.createOn(servers.first(), "CREATE TABLE t (id int PRIMARY KEY, n int)");
        next = new TestMySql(servers.second(), old.name());
        ReplicaSet.awaitApplied(next, old);
        relay = old.relay();
        spec = Replica.spec(old, relay.port(), "");
        job = new Replica(spec);
    }

    @AfterEach
    void closeRelay() throws IOException {
        relay.close();
    }

    private void switchOver() {
        ReplicaSet.awaitApplied(next, old);
        ReplicaSet.promote(next);
        relay.leadTo(next.port());
    }

    private List<String> keys() {
        return job.sent(Change.Upsert.class).stream()
                .map(upsert -> upsert.key().text())
                .toList();
    }

    private void assertRefusedUntilARescan(String cause) throws Exception {
        assertThatThrownBy(job::catchUp).isInstanceOf(Refusal.class).hasMessageContainingAll(cause, "--rescan db");
        job.rescan();
        job.assertEqualToSource();
    }

    @Test
    void eachTransactionArrivesOnceThroughASwitchoverAndBack() throws Exception {
        old.execute("CREATE TABLE bag (n int)", "CREATE TABLE gone (id int PRIMARY KEY)");
        job.catchUp();
        old.execute(
                "XA START 'x'; INSERT INTO gone VALUES (1); XA END 'x'; XA PREPARE 'x'; XA COMMIT 'x'",
                "TRUNCATE t",
                "CREATE TABLE copy (PRIMARY KEY (id)) SELECT * FROM gone",
                "SET gtid_next = 'AUTOMATIC:nightly'; INSERT INTO t VALUES (1, 0); SET gtid_next = AUTOMATIC",
                "SET binlog_transaction_compression = ON; INSERT INTO t VALUES (2, 0)");
        job.catchUp();
        old.execute("SET gtid_next = 'AUTOMATIC:nightly'; INSERT INTO t VALUES (3, 0)");
        switchOver();
        next.execute("FLUSH BINARY LOGS", "INSERT INTO t VALUES (4, 0)");

        job.runUntil(delivery -> keys().contains("4"));
        assertThat(keys()).containsExactly("3", "4");
        assertThat(job.scanned()).isEmpty();
        assertThat(job.position().global().sent()).isEqualTo(GtidSet.parse(next.value("SELECT @@gtid_executed")));

        ReplicaSet.follow(old, next);
        next.execute("INSERT INTO t VALUES (5, 0)");
        ReplicaSet.awaitApplied(old, next);
        relay.leadTo(old.port());
        assertThat(job.catchUp().scanned()).isEmpty();
        assertThat(keys()).containsExactly("5");
        job.assertEqualToSource();
    }

    @Test
    void aPositionWithoutGtidsLearnsThemFromItsOwnServerOnly() throws Exception {
        job.moveTo(job.catchUp().position().with(GlobalPosition.UNKNOWN));
        old.execute("INSERT INTO t VALUES (1, 0)");
        switchOver();
        assertThatThrownBy(job::catchUp).isInstanceOf(Refusal.class).hasMessageContaining("not read by GTIDs");

        relay.leadTo(old.port());
        assertThat(job.catchUp().rows("t")).containsExactly("1|0");
        relay.leadTo(next.port());
        next.execute("INSERT INTO t VALUES (2, 0)");
        assertThat(job.catchUp().scanned()).isEmpty();
        assertThat(keys()).containsExactly("2");
    }

    @Test
    void aTransactionThatWasSentInPartIsPublishedWholeThoughAnotherNowPrecedesIt() throws Exception {
        job.catchUp();
        next.execute("SET GLOBAL read_only = OFF", "INSERT INTO t VALUES (-1, 0)");
        old.execute(MySqlResumeIT.MANY);
        job.runUntil(delivery -> !delivery.isEmpty());
        assertThat(job.position().partial()).isPositive();
        switchOver();

        job.runUntil(delivery -> true);
        assertThat(job.position().isAtCommit()).isFalse();
        job.whenPublished = () -> assertThat(job.table("t").size()).isEqualTo(150 * 150 + 1);
        assertThat(job.catchUp().scanned()).isEmpty();
        assertThat(job.position().isAtCommit()).isTrue();
        job.assertEqualToSource();
    }

    @Test
    void aServerThatLacksWhatWasReadIsAwaitedAsAReplicaAndRefusedAsAPrimary() throws Exception {
        next.execute("STOP REPLICA IO_THREAD");
        old.execute("INSERT INTO t VALUES (1, 0)");
        job.catchUp();
        relay.leadTo(next.port());
        assertThatThrownBy(job::catchUp).isNotInstanceOf(Refusal.class).hasMessageContaining("has yet to apply");

        ReplicaSet.promote(next);
        next.execute("INSERT INTO t VALUES (2, 0)");
        assertRefusedUntilARescan("lacks the transactions " + old.value("SELECT @@server_uuid") + ":3,");
        assertThat(job.rows("t")).containsExactly("2|0");
    }

    @Test
    void aServerThatLacksATransactionThatWasSentInPartIsRefused() throws Exception {
        job.catchUp();
        ReplicaSet.promote(next);
        old.execute(MySqlResumeIT.MANY);
        job.runUntil(delivery -> !delivery.isEmpty());
        relay.leadTo(next.port());

        assertRefusedUntilARescan("lacks the transactions");
    }

    @Test
    void aServerThatHasPurgedWhatIsNeededIsRefused() throws Exception {
        job.catchUp();
        old.execute("INSERT INTO t VALUES (1, 0)");
        switchOver();
        await().until(() -> next.execute("FLUSH BINARY LOGS", "PURGE BINARY LOGS BEFORE '2100-01-01'")
                        .column("SHOW BINARY LOGS")
                        .size()
                == 1);

        assertRefusedUntilARescan("no longer has the transactions");
    }

    @Test
    void aChunkLeavesNoRowThatTheNewServerNeverGot() throws Exception {
        old.execute(MySqlResumeIT.MANY);
        ReplicaSet.awaitApplied(next, old);
        ReplicaSet.promote(next);
        job.readOneChunk("t");
        // As if a chunk had seen a commit that the log had yet to bring.
        job.table("t").put("-1", List.of("-1", "0"));
        relay.leadTo(next.port());

        assertThat(job.catchUp().scanned()).containsExactly("t");
        job.assertEqualToSource();
    }

    @Test
    void aTransactionThatWasSentInPartAddsNoRowTwiceToATableWithoutAKey() throws Exception {
        old.execute("ALTER TABLE t DROP PRIMARY KEY");
        job.catchUp();
        old.execute(MySqlResumeIT.MANY);
        job.runUntil(delivery -> !delivery.isEmpty());
        assertThat(job.position().partial()).isPositive();
        switchOver();

        job.whenPublished = () -> assertThat(job.table("t").size()).isEqualTo(150 * 150);
        job.catchUp().assertEqualToSource();
    }

    @Test
    void aScanOfATableWithoutAKeyLeavesNoRowThatTheNewServerNeverGot() throws Exception {
        old.execute("DROP TABLE t", "CREATE TABLE bag (n int)");
        ReplicaSet.awaitApplied(next, old);
        ReplicaSet.promote(next);
        old.execute("INSERT INTO bag VALUES (1)");
        job.runUntil(delivery -> !job.table("bag").isEmpty());
        relay.leadTo(next.port());
        assertRefusedUntilARescan("lacks the transactions");
        assertThat(job.rows("bag")).isEmpty();
    }

    @Test
    void aDemotedServerIsLeftThoughItKeepsItsConnections() {
        assertThatThrownBy(() -> job.whileRunning(() -> {
                    old.execute("SET GLOBAL super_read_only = ON");
                    switchOver();
                    next.execute("INSERT INTO t VALUES (1, 0)");
                }))
                .isNotInstanceOf(Refusal.class)
                .hasMessageContaining("another server");

        assertThat(job.catchUp().scanned()).isEmpty();
        assertThat(job.rows("t")).containsExactly("1|0");
    }

    @Test
    void aReplicaIsScannedAndFollowedWithThePrimarysCommitTimes() throws Exception {
        old.execute("INSERT INTO t VALUES (1, 0)");
        ReplicaSet.awaitApplied(next, old);
        relay.leadTo(next.port());
        assertThat(new MySqlConnector(spec).check()).isEmpty();
        assertThat(job.catchUp().rows("t")).containsExactly("1|0");

        old.execute(
                "SET original_commit_timestamp = 1700000000000001; INSERT INTO t VALUES (2, 0)",
                "SET gtid_next = 'AUTOMATIC:tag', original_commit_timestamp = 1700000000000002; INSERT INTO t VALUES (3, 0)");
        ReplicaSet.awaitApplied(next, old);
        assertThat(job.catchUp().sent(Change.Upsert.class))
                .extracting(upsert -> upsert.origin().commitMicros())
                .containsExactly(1700000000000001L, 1700000000000002L);

        next.execute("STOP REPLICA");
        assertThat(new MySqlConnector(spec).check())
                .extracting(Finding::message)
                .singleElement()
                .asString()
                .contains("a replica that has stopped");
    }

    @Test
    void aScanOfAReplicaWaitsForACommitThatIsLoggedButNotYetVisible() throws Exception {
        relay.leadTo(next.port());
        try (Server server = Server.connect(spec)) {
            LogPoint before = server.logEnd();
            next.execute("SET GLOBAL binlog_group_commit_sync_delay = 500000");
            old.execute("INSERT INTO t VALUES (1, 1)");
            await().pollInterval(Duration.ofMillis(5)).until(() -> before.isBefore(server.logEnd()));

            server.awaitLoggedCommits();

            assertThat(server.list("SELECT id FROM t", row -> row.getInt(1))).containsExactly(1);
        } finally {
            next.execute("SET GLOBAL binlog_group_commit_sync_delay = DEFAULT");
        }
    }

    @Test
    void aJobUnderWritesLosesNoRowAndScansNothingThroughASwitchoverAndACrash(@TempDir Path folder) throws Exception {
        int rows = Integer.getInteger("tributary.transfers", 300);
        TestPipeline pipeline = new TestPipeline(folder)
                .source("name: db, type: mysql, " + old.yaml().replace(old.url(), old.urlAt(relay.port())));
        try (Transfers writer = new Transfers(old, relay.port());
                TestPipeline.Running run = pipeline.startAndCatchUp()) {
            writer.awaitPublished(pipeline, rows);
            List<String> scans = pipeline.scans();

            old.execute("SET GLOBAL super_read_only = ON");
            switchOver();
            relay.cut();
            Duration afterSwitchover = writer.awaitPublished(pipeline, 1);
            writer.awaitPublished(pipeline, rows);

            servers.second().crash();
            Duration afterCrash = writer.awaitPublished(pipeline, 1);
            writer.awaitPublished(pipeline, rows);
            writer.stop();

            pipeline.verify();
            writer.assertLoaded(pipeline, next);
            assertThat(pipeline.scans()).isNotEmpty().isEqualTo(scans);
            assertThat(List.of(afterSwitchover, afterCrash)).allMatch(pause -> pause.toSeconds() < 60);
            System.out.printf(
                    "%s transfers; published again %d ms after the switchover and %d ms after the crash%n",
                    next.value("SELECT count(*) FROM transfer"), afterSwitchover.toMillis(), afterCrash.toMillis());
        }
    }
}
