package dev.tributary.operators.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestMySql;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceColumn;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the feed sends for each kind of change, while it runs and after it was stopped. */
@Timeout(value = 2, unit = TimeUnit.MINUTES)
class MySqlChangesIT {
    private final TestMySql source =
            TestMySql.create("CREATE TABLE t (id int PRIMARY KEY, a int, b int)", "INSERT INTO t VALUES (1, 10, 100)");
    private final Replica replica = new Replica(source);

    private void change(boolean running, String... statements) throws Exception {
        if (running) {
            replica.whileRunning(() -> source.execute(statements));
        } else {
            replica.catchUp();
            source.execute(statements);
            replica.catchUp();
        }
        replica.assertEqualToSource();
    }

    private List<String> lineages() {
        return replica.schema("t").columns().stream().map(SourceColumn::lineage).toList();
    }

    @Test
    void theSampleIsWhatTheFeedAnnounces() {
        source.execute(MySqlCascadesIT.FAMILY);
        assertThat(replica.catchUp().sent(Change.Schema.class))
                .hasSize(5)
                .isEqualTo(new MySqlConnector(Replica.spec(source, Duration.ofHours(1))).sample());
    }

    @Test
    void keysThatDifferOnlyInCaseOrInTheirCommasAreKeptApart() throws Exception {
        source.execute(
                "CREATE TABLE k (a varchar(9), b varchar(9), PRIMARY KEY (b, a))",
                "INSERT INTO k VALUES ('x', 'y,z'), ('z,x', 'y'), ('ann', 'é'), ('bob', 'q')",
                "CREATE TABLE u (maybe int UNIQUE, n bigint unsigned NOT NULL, UNIQUE KEY z (n))");
        change(
                true,
                "UPDATE k SET a = 'Ann', b = 'E' WHERE a = 'ANN'",
                "REPLACE INTO k VALUES ('BOB', 'Q')",
                "INSERT INTO u VALUES (NULL, 18446744073709551615), (NULL, 1)",
                "UPDATE u SET n = 2 WHERE n = 1");

        assertThat(replica.table("k")).containsOnlyKeys("y\\,z,x", "y,z\\,x", "E,Ann", "Q,BOB");
        assertThat(replica.table("u")).containsOnlyKeys("18446744073709551615", "2");
        assertThat(replica.scanned()).isEmpty();
    }

    @Test
    void aTableWithoutAKeyKeepsEqualRowsAndFollowsTheLog() throws Exception {
        source.execute("CREATE TABLE bag (n int)", "INSERT INTO bag VALUES (1), (1), (1)");
        change(true, "DELETE FROM bag LIMIT 1", "INSERT INTO bag VALUES (NULL), (2)", "UPDATE bag SET n = 2 LIMIT 1");
        assertThat(replica.rows("bag")).containsExactly("1", "2", "2", "null");
        assertThat(replica.scanned()).isEmpty();
    }

    @Test
    void oddNamesStayNames() throws Exception {
        String table = "`a``b.\"c\" ?{x}\\ 表`";
        source.execute(
                "CREATE TABLE " + table + " (`select` int PRIMARY KEY, `it's ?` int, `名前` enum('😀'))",
                "CREATE TABLE T (id int PRIMARY KEY)");
        change(
                true,
                "INSERT INTO " + table + " VALUES (1, 2, 1)",
                "TRUNCATE " + table,
                "INSERT INTO " + table + " VALUES (3, 4, 1)",
                "INSERT INTO T VALUES (7)");

        assertThat(replica.rows("\"a`b.\"\"c\"\" ?{x}\\ 表\"")).containsExactly("3|4|😀");
        assertThat(replica.rows("T")).containsExactly("7");
        assertThat(replica.scanned()).isEmpty();
    }

    @Test
    void aRenameSentInAnotherCharacterSetIsUnderstood() throws Exception {
        // These are the UTF-8 bytes of "é", as a latin1 session reads them.
        source.execute("ALTER TABLE t RENAME COLUMN a TO `Ã©`");
        change(false, "SET character_set_client = latin1", "ALTER TABLE t RENAME COLUMN `é` TO z");
        assertThat(lineages()).containsExactly("id", "ã©", "b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void addedChangedAndDroppedColumnsShowInEveryRow(boolean running) throws Exception {
        change(
                running,
                "INSERT INTO t VALUES (2, 20, 200)",
                "ALTER TABLE t ADD c varchar(5) NOT NULL DEFAULT 'new' FIRST",
                "INSERT INTO t VALUES ('x', 3, 30, 300)",
                "ALTER TABLE t MODIFY a decimal(6,1), DROP b",
                "INSERT INTO t VALUES ('y', 4, 0.5)");
        assertThat(replica.rows("t")).containsExactly("new|1|10.0", "new|2|20.0", "x|3|30.0", "y|4|0.5");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aColumnKeepsItsLineageThroughRenamesAndItsOldNameDoesNot(boolean running) throws Exception {
        change(
                running,
                "ALTER TABLE t RENAME COLUMN a TO b, RENAME COLUMN b TO a",
                "ALTER TABLE t CHANGE `A` total bigint",
                "ALTER TABLE t ADD a int");
        assertThat(replica.schema("t").columnNames()).containsExactly("id", "b", "total", "a");
        List<String> lineages = lineages();
        assertThat(lineages).startsWith("id", "a", "b").doesNotHaveDuplicates();

        replica.rescan();
        assertThat(replica.scanned()).containsExactly("t");
        assertThat(lineages()).isEqualTo(lineages);
    }

    @Test
    void ddlThatIsUndoneBeforeTheFeedSeesItStillLeadsToAScan() throws Exception {
        change(false, "ALTER TABLE t DROP b", "INSERT INTO t VALUES (2, 20)", "ALTER TABLE t ADD b int");
        assertThat(replica.rows("t")).containsExactly("1|10|null", "2|20|null");
    }

    @Test
    void aDatabaseThatIsDroppedAndMadeAgainLosesItsRows() throws Exception {
        change(
                false,
                "DROP DATABASE " + source.name(),
                "CREATE DATABASE " + source.name(),
                "USE " + source.name(),
                "CREATE TABLE IF NOT EXISTS t (id int PRIMARY KEY, a int, b int)",
                "INSERT INTO t VALUES (2, 2, 2)");
        assertThat(replica.rows("t")).containsExactly("2|2|2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDroppedTableIsCalledIncompleteOnlyIfItWasOwedAScan(boolean altered) throws Exception {
        source.execute("CREATE TABLE other LIKE t");
        change(false, altered ? "ALTER TABLE t ADD c int" : "DO 0", "INSERT INTO t (id) VALUES (2)", "DROP TABLE t");
        assertThat(replica.changes)
                .filteredOn(Change.Rejected.class::isInstance)
                .hasSize(altered ? 1 : 0);
    }

    @Test
    void anIndexOrAnotherDatabasesTableOfTheSameNameCausesNoScan() throws Exception {
        TestMySql other = TestMySql.create("CREATE TABLE t (id int PRIMARY KEY)");
        change(
                true,
                "CREATE INDEX i ON t (a)",
                "ALTER TABLE t ADD KEY (a, b), COMMENT 'drop, rename'",
                "ANALYZE TABLE t",
                "CREATE TABLE IF NOT EXISTS t (id int)",
                "USE " + other.name(),
                "INSERT INTO t VALUES (9)",
                "TRUNCATE t",
                "ALTER TABLE t ADD x int");
        assertThat(replica.changes).hasOnlyElementsOfType(Change.CaughtUp.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void partitionsThatAreTruncatedDroppedOrExchangedTakeTheirRowsAlong(boolean running) throws Exception {
        source.execute(
                "CREATE TABLE p (id int PRIMARY KEY, a int, b int) PARTITION BY RANGE (id) (PARTITION p0 VALUES LESS THAN (10),"
                        + " PARTITION p1 VALUES LESS THAN (20), PARTITION p2 VALUES LESS THAN (30))",
                "INSERT INTO p (id) VALUES (5), (15), (25)");
        change(running, "ALTER TABLE p TRUNCATE PARTITION p1");
        change(running, "ALTER TABLE p DROP PARTITION p2");
        change(running, "ALTER TABLE p EXCHANGE PARTITION p0 WITH TABLE t");
        change(
                running,
                "ALTER TABLE p ADD PARTITION (PARTITION p3 VALUES LESS THAN (40))",
                "INSERT INTO p (id) VALUES (35), (6)",
                "UPDATE p SET id = 36 WHERE id = 6");

        assertThat(replica.scanned()).isEmpty();
        assertThat(replica.table("p")).containsOnlyKeys("1", "35", "36");
        assertThat(replica.table("t")).containsOnlyKeys("5");
    }

    @Test
    void newAndSwappedTablesThatMatchArriveWithoutARequest() {
        TestMySql other = TestMySql.create();
        Replica some = new Replica(source, "t*", other.name() + ".*").catchUp();
        some.runUntil(delivery -> {
            if (some.answers(delivery)) {
                source.execute(
                        "CREATE TABLE ghost (id int PRIMARY KEY, a int, b int) SELECT 2 AS id",
                        "RENAME TABLE t TO old, ghost TO t",
                        "CREATE TABLE " + other.name() + ".far (id int PRIMARY KEY) SELECT 3 AS id");
            }
            return some.table(other.name() + ".far").containsKey("3")
                    && some.table("t").keySet().equals(Set.of("2"));
        });
        assertThat(some.scanned()).doesNotContain("old", "ghost");
    }

    @Test
    void compressedTransactionsAreReadFromTheLog() throws Exception {
        change(
                true,
                "SET binlog_transaction_compression = ON",
                "BEGIN",
                "INSERT INTO t VALUES (2, 2, 2), (3, 3, 3)",
                "UPDATE t SET a = 0",
                "DELETE FROM t WHERE id = 3",
                "COMMIT");
        assertThat(
                        source.value(
                                "SELECT count(*) FROM performance_schema.binary_log_transaction_compression_stats WHERE compression_type = 'ZSTD'"))
                .isEqualTo("1");
        assertThat(replica.rows("t")).containsExactly("1|0|100", "2|0|2");
        assertThat(replica.scanned()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anXaTransactionShowsOnlyOnceItCommits(boolean running) throws Exception {
        String prepare = "XA START 'x%1$d'; INSERT INTO t (id) VALUES (%1$d); XA END 'x%1$d'; XA PREPARE 'x%1$d'";
        change(running, prepare.formatted(2), prepare.formatted(3), "XA ROLLBACK 'x3'");
        assertThat(replica.sent(Change.Upsert.class)).isEmpty();

        change(running, "XA COMMIT 'x2'");
        change(running, prepare.formatted(4), "XA COMMIT 'x4'");
        assertThat(replica.scanned()).isEmpty();
        change(running, "XA START 'y'; INSERT INTO t (id) VALUES (5); XA END 'y'; XA COMMIT 'y' ONE PHASE");
        assertThat(replica.scanned()).isEmpty();
        assertThat(replica.table("t")).containsOnlyKeys("1", "2", "4", "5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "binlog_format = STATEMENT",
                "binlog_row_image = MINIMAL",
                "binlog_row_value_options = PARTIAL_JSON"
            })
    void aSessionThatLogsLessThanWholeRowsLeadsToAScan(String setting) throws Exception {
        source.execute("ALTER TABLE t ADD j json", "UPDATE t SET j = JSON_OBJECT('n', 1, 's', REPEAT('x', 200))");
        change(true, "SET " + setting, "UPDATE t SET j = JSON_SET(j, '$.n', 2)");
        assertThat(replica.scanned()).containsExactly("t");
    }

    @Test
    void rowsThatAreLoggedAndThenRolledBackNeverShow() throws Exception {
        source.execute("CREATE TABLE plain (id int PRIMARY KEY) ENGINE = MyISAM");
        change(
                true,
                "BEGIN",
                "INSERT INTO t (id) VALUES (2)",
                "SAVEPOINT s",
                "INSERT INTO t (id) VALUES (3)",
                "INSERT INTO plain VALUES (1)",
                "ROLLBACK TO s",
                "COMMIT");
        assertThat(replica.table("t")).containsOnlyKeys("1", "2");
        assertThat(replica.sent(Change.Upsert.class))
                .extracting(upsert -> upsert.key().text())
                .doesNotContain("3");
    }

    @Test
    void aLabelThatTheCatalogGarblesAndNoRowHasAnyMoreIsNotMadeUp() throws Exception {
        source.execute("ALTER TABLE t ADD e enum('😀', 'x')");
        change(false, "UPDATE t SET e = '😀'", "UPDATE t SET e = 'x'");
        assertThat(replica.sent(Change.Upsert.class))
                .allSatisfy(upsert -> assertThat(upsert.row().cells().values()).endsWith("x"));
    }

    @Test
    void aRowLargerThanOnePacketArrivesWhole() throws Exception {
        source.execute("ALTER TABLE t ADD big longtext");
        replica.whileRunning(
                () -> source.execute("UPDATE t SET big = REPEAT('x', 17000000)", "INSERT INTO t (id) VALUES (2)"));
        assertThat(replica.table("t").get("1").get(3).length()).isEqualTo(17_000_000);
        assertThat(replica.table("t")).containsOnlyKeys("1", "2");
    }
}
