package dev.tributary.operators.source.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.ReplayedTable;
import dev.tributary.operators.source.TestCapture;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.change.Change;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table is read again if, and only if, its rows can have changed without the log saying so. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class RescansIT {
    private static TestDatabase source;
    private static TestCapture feed;

    @BeforeAll
    static void start() throws Exception {
        source = TestDatabase.create("""
                CREATE TYPE mood AS ENUM ('calm');
                CREATE TABLE t (id integer PRIMARY KEY, n integer, mood mood);
                CREATE TABLE p (id integer PRIMARY KEY) PARTITION BY RANGE (id);
                CREATE TABLE p0 PARTITION OF p FOR VALUES FROM (0) TO (10);
                CREATE TABLE p1 PARTITION OF p FOR VALUES FROM (10) TO (20);
                CREATE TABLE copies (n integer, note text);
                ALTER TABLE copies REPLICA IDENTITY FULL;
                CREATE TYPE pair AS (n integer, moods mood[]);
                CREATE TABLE nested (id integer PRIMARY KEY, pair pair);
                CREATE TABLE p3 PARTITION OF p FOR VALUES FROM (30) TO (40) PARTITION BY RANGE (id);
                CREATE TABLE p3a PARTITION OF p3 DEFAULT;
                CREATE TABLE u (id integer PRIMARY KEY, code integer NOT NULL UNIQUE);
                INSERT INTO u VALUES (1, 1);
                INSERT INTO t VALUES (1, 1, 'calm');
                INSERT INTO p VALUES (1), (11)""");
        PostgresSpec spec = new PostgresSpec(
                "db",
                new FileLine("test.yaml", 1),
                null,
                source.database(),
                List.of("*"),
                Duration.ofHours(1),
                null,
                null,
                SourceFilter.NONE);
        feed = new TestCapture(spec.connector("rescans"));
        feed.answer(1);
    }

    @AfterAll
    static void stop() throws InterruptedException {
        feed.close();
        source.dropSlots();
    }

    private static List<String> scanned(List<Change> changes) {
        return changes.stream()
                .filter(Change.ScanStart.class::isInstance)
                .map(change -> ((Change.ScanStart) change).table().name())
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE p2 PARTITION OF p FOR VALUES FROM (20) TO (30)",
                "ALTER TYPE mood ADD VALUE 'cross'",
                "TRUNCATE t",
                "TRUNCATE p",
                "VACUUM FULL t",
                "CREATE INDEX ON t (n)",
                "REINDEX TABLE CONCURRENTLY t",
                "ALTER TABLE t ALTER n SET DEFAULT 5",
                "INSERT INTO copies VALUES (1, 'a'), (1, 'a'); UPDATE copies SET n = 2"
            })
    void thisNeedsNoScan(String statement) throws Exception {
        source.execute(statement);

        assertThat(scanned(feed.catchUp())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            t | ALTER TABLE t ALTER n TYPE integer USING n + 1
            nested t | ALTER TYPE mood RENAME VALUE 'calm' TO 'still'
            nested | ALTER TYPE pair ADD ATTRIBUTE extra text
            u | ALTER TABLE u DROP CONSTRAINT u_pkey; ALTER TABLE u ADD PRIMARY KEY (id)
            u | ALTER TABLE u REPLICA IDENTITY USING INDEX u_code_key; UPDATE u SET id = id + 1; ALTER TABLE u REPLICA IDENTITY DEFAULT
            copies | ALTER TABLE copies DROP note; ALTER TABLE copies ADD note text
            p | ALTER TABLE p DETACH PARTITION p3; INSERT INTO p3 VALUES (31); ALTER TABLE p ATTACH PARTITION p3 FOR VALUES FROM (30) TO (40)
            p | CREATE TABLE p6 PARTITION OF p FOR VALUES FROM (60) TO (70); INSERT INTO p VALUES (61); DROP TABLE p6
            p | TRUNCATE p1
            p | ALTER TABLE p DETACH PARTITION p0; DELETE FROM p0; ALTER TABLE p ATTACH PARTITION p0 FOR VALUES FROM (0) TO (10)
            p | CREATE TABLE p5 (id integer PRIMARY KEY); INSERT INTO p5 VALUES (51); ALTER TABLE p ATTACH PARTITION p5 FOR VALUES FROM (50) TO (60)
            """)
    void thisNeedsAScan(String tables, String statement) throws Exception {
        source.execute(statement);

        assertThat(scanned(feed.catchUp())).containsExactlyInAnyOrder(tables.split(" "));
    }

    @Test
    void noRowIsShownAsDeletedWhileItsKeyWasShared() throws Exception {
        source.execute("CREATE TABLE shared (id integer PRIMARY KEY, v text); ALTER TABLE shared REPLICA IDENTITY FULL;"
                + " INSERT INTO shared VALUES (1, 'old')");
        ReplayedTable table = new ReplayedTable();
        table.apply(feed.catchUp());
        source.execute("ALTER TABLE shared DROP CONSTRAINT shared_pkey; INSERT INTO shared VALUES (1, 'new');"
                + " DELETE FROM shared WHERE v = 'old'; ALTER TABLE shared ADD PRIMARY KEY (id)");

        // No request makes the feed look at the catalog.
        List<Change> changes = feed.until(Change.ScanEnd.class::isInstance);
        assertThat(changes.indexOf(new Change.Consistency("db", false)))
                .isEqualTo(Iterables.indexOf(changes, Change.Delete.class::isInstance) + 1);
        table.apply(changes);
        table.apply(feed.catchUp());
        assertThat(table.published()).containsExactly(Map.of("1", "old"), Map.of("1", "new"));
    }

    @Test
    void aTableThatBecomesAPartitionGivesUpItsRows() throws Exception {
        source.execute("CREATE TABLE staged (id integer PRIMARY KEY); INSERT INTO staged VALUES (71)");
        assertThat(scanned(feed.catchUp())).containsExactly("staged");
        source.execute("ALTER TABLE p ATTACH PARTITION staged FOR VALUES FROM (70) TO (80)");

        List<Change> changes = feed.catchUp();
        assertThat(scanned(changes)).containsExactly("p");
        assertThat(Iterables.filter(changes, Change.Truncate.class))
                .extracting(truncate -> truncate.table().name())
                .containsExactly("staged");
    }

    @Test
    void aNewTableWaitsForNoTransactionThatDoesNotWriteToIt() throws Exception {
        try (Connection elsewhere =
                TestDatabase.create("CREATE TABLE busy (n integer)").database().connect()) {
            elsewhere.setAutoCommit(false);
            Sql.execute(elsewhere, "INSERT INTO busy VALUES (1)");
            source.execute("CREATE TABLE fresh (id integer PRIMARY KEY); INSERT INTO fresh VALUES (7)");

            assertThat(feed.describe(feed.catchUp())).containsExactly("7 {id:7}");
        }
    }

    @Test
    void aWriteThatWasOpenBeforeItsTableWasPublishedArrives() throws Exception {
        source.execute("CREATE TABLE late (id integer PRIMARY KEY)");
        List<Change> changes = new ArrayList<>();
        try (Connection early = source.database().connect()) {
            early.setAutoCommit(false);
            Sql.execute(early, "INSERT INTO late VALUES (1)");
            long request = feed.ask();
            changes.addAll(feed.until(Change.ScanStart.class::isInstance));
            Sql.execute(early, "INSERT INTO late VALUES (2)");
            early.commit();
            changes.addAll(feed.answer(request));
        }
        source.execute("INSERT INTO late VALUES (3)");
        changes.addAll(feed.catchUp());

        assertThat(feed.describe(changes)).containsOnly("1 {id:1}", "2 {id:2}", "3 {id:3}");
    }
}
