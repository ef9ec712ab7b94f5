package dev.tributary.operators.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.tributary.jobs.fixture.TestMySql;
import dev.tributary.jobs.fixture.TestPipeline;
import dev.tributary.jobs.pipeline.Connectors;
import dev.tributary.jobs.pipeline.PipelineFile;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which DDL a table's rows, name and masks come through, and which costs a scan. */
@Timeout(value = 4, unit = TimeUnit.MINUTES)
class MySqlDdlIT {
    private static final String NUMBERS =
            "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)";

    private final TestMySql source = TestMySql.create(
            "CREATE TABLE t (id int PRIMARY KEY, a int, e enum('x', 'y'), s set('p'), v varchar(5) CHARACTER SET latin1, KEY i (a))",
            "INSERT INTO t " + NUMBERS + " SELECT i, NULL, 'y', 'p', 'é' FROM n");
    private final Replica replica = new Replica(source);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DROP TABLE t",
                "RENAME TABLE t TO u",
                "ALTER TABLE t DROP a; DROP TABLE t",
                "ALTER TABLE t ADD z int FIRST, RENAME u"
            })
    void changesMadeWhileStoppedArriveWhateverBecomesOfTheTable(String ddl) {
        replica.catchUp();
        source.execute(
                "INSERT INTO t (id, a) " + NUMBERS + " SELECT 100 + i, i FROM n", "DELETE FROM t WHERE id <= 50", ddl);
        replica.catchUp();

        assertThat(replica.sent(Change.Upsert.class))
                .filteredOn(upsert -> upsert.chunkOf() == 0)
                .hasSize(100);
        assertThat(replica.sent(Change.Delete.class)).hasSize(50);
        assertThat(replica.table("t")).hasSize(150).containsKeys("51", "200");
        assertThat(replica.table("u")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TRUNCATE t; INSERT INTO t (id) VALUES (1)                                               | false
            ALTER TABLE t MODIFY e enum('x', 'y', 'it''s ', 'a\\\\b') DEFAULT 'x'; UPDATE t SET e = 3 + id % 2 | false
            ALTER TABLE t CHANGE s s SET('p', 'q') NULL; UPDATE t SET s = 'p,q'                     | false
            ALTER TABLE t MODIFY a INT COMMENT 'age', MODIFY id int NOT NULL COMMENT 'key'          | false
            ALTER TABLE t MODIFY v varchar(5) COLLATE latin1_bin, ALTER a SET DEFAULT 5             | false
            DROP INDEX i ON t; CREATE UNIQUE INDEX u ON t (a); ALTER TABLE t DROP KEY u, ADD UNIQUE (a) | false
            OPTIMIZE TABLE t                                                                        | false
            ALTER TABLE t MODIFY e enum('y', 'x')                                                   | true
            ALTER TABLE t MODIFY e enum('x', 'Y', 'z')                                              | true
            ALTER TABLE t MODIFY v varchar(5); UPDATE t SET v = 'ü'                                 | true
            SET sql_mode = ''; ALTER TABLE t MODIFY a int NOT NULL; ALTER TABLE t MODIFY a int      | true
            """)
    void aTableIsScannedAgainOnlyIfItsRowsCanHaveChanged(String ddl, boolean scanned) throws Exception {
        replica.catchUp();
        replica.whenPublished = () -> assertThat(replica.rows("t")).noneMatch(row -> row.contains("Ã"));
        source.execute(ddl, "INSERT INTO t (id) VALUES (500)");

        replica.catchUp().assertEqualToSource();
        assertThat(replica.scanned()).hasSize(scanned ? 1 : 0);
    }

    @Test
    void theStatementsThatRdsLogsCauseNoScan() {
        source.execute(
                "CREATE TABLE IF NOT EXISTS mysql.rds_heartbeat2 (id int PRIMARY KEY, value bigint)",
                "CREATE TABLE IF NOT EXISTS mysql.rds_sysinfo (name varchar(30), value varchar(200))");
        replica.whileRunning(() -> source.execute(
                "SET binlog_format = STATEMENT",
                "INSERT INTO mysql.rds_heartbeat2(id, value) values (1,1700000000000) ON DUPLICATE KEY UPDATE value = 1700000000000",
                "USE mysql",
                "DELETE FROM rds_sysinfo where name = 'innodb_txn_key'",
                "INSERT INTO mysql.rds_sysinfo(name, value) values ('innodb_txn_key','now')"));
        assertThat(replica.scanned()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RENAME TABLE a TO c; RENAME TABLE c TO d; INSERT INTO d VALUES (3)       | a=1,3 b=2     |
            RENAME TABLE a TO c; INSERT INTO c VALUES (3); RENAME TABLE c TO a       | a=1,3 b=2     |
            RENAME TABLE a TO c, b TO a, c TO b                                      | a=2 b=1       | a b
            RENAME TABLE a TO c, b TO a                                              | a=2 c=1       | a c
            DROP TABLE a; RENAME TABLE b TO a                                        | a=2           | a
            RENAME TABLE a TO c; CREATE TABLE a (id int PRIMARY KEY) SELECT 3 AS id  | a=3 b=2 c=1   | a c
            """)
    void aNameThatThePipelineKnowsGoesToTheTableThatBearsIt(String ddl, String rows, @Nullable String scanned)
            throws Exception {
        source.execute(
                "DROP TABLE t",
                "CREATE TABLE a (id int PRIMARY KEY) SELECT 1 AS id",
                "CREATE TABLE b (id int PRIMARY KEY) SELECT 2 AS id");
        for (String statement : Splitter.on(';').split(ddl)) {
            replica.whileRunning(() -> source.execute(statement));
        }

        replica.assertEqualToSource();
        assertThat(Stream.of("a", "b", "c", "d")
                        .filter(table -> !replica.table(table).isEmpty())
                        .map(table -> table + "=" + String.join(",", replica.rows(table))))
                .containsExactly(rows.split(" ", -1));
        assertThat(String.join(" ", replica.scanned())).isEqualTo(scanned == null ? "" : scanned);
    }

    @Test
    void aCascadeFromARenamedParentStillArrives() throws Exception {
        source.execute(
                "CREATE TABLE child (id int PRIMARY KEY, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)",
                "INSERT INTO child VALUES (1), (2)");
        replica.catchUp();
        source.execute("RENAME TABLE t TO u", "DELETE FROM u WHERE id = 1");

        assertThat(replica.catchUp().rows("child")).containsExactly("2");
    }

    @Test
    void aNewTableThatOnlyLooksLikeADroppedOneCanHaveAMaskAndIsLoadedUnderItsOwnName(@TempDir Path folder)
            throws Exception {
        SourceSchema known = replica.catchUp().schema("t");
        source.execute("CREATE TABLE u LIKE t", "INSERT INTO u (id) VALUES (1)", "DROP TABLE t");
        Path file = Files.writeString(
                folder.resolve("p.yaml"),
                "name: p\nsources: [{name: db, type: mysql, mask: {t.v: hash, u.v: hash}, " + source.yaml() + "}]");

        assertThat(Connectors.of(PipelineFile.read(file))
                        .get(0)
                        .withKnownSchemas(List.of(known))
                        .sample())
                .hasSize(1);
        assertThat(replica.catchUp().table("u")).containsOnlyKeys("1");
        assertThat(replica.table("t")).hasSize(100);
    }

    @Test
    void shadowTablesAreLoadedOnlyByTheirFullNames() {
        List<String> shadows =
                List.of("_t_gho", "_t_ghc", "_t_del", "_t_20240131120000_del", "_t_new", "__t_new", "_t_old");
        shadows.forEach(table -> source.execute("CREATE TABLE " + table + " LIKE t"));
        source.execute("CREATE TABLE t_old LIKE t");

        assertThat(replica.catchUp().scanned()).containsExactly("t", "t_old");
        assertThat(new Replica(source, "t", "_t_old").catchUp().scanned()).containsExactly("_t_old", "t");
        assertThat(new MySqlConnector(Replica.spec(source, Duration.ofHours(1))).check())
                .hasSameSizeAs(shadows)
                .allMatch(note -> note.message().contains("so it is not loaded"));
    }

    @Test
    void aTableKeepsItsRowsPinsAndMasksThroughAnOnlineChangeAndRenames(@TempDir Path folder) throws Exception {
        source.execute(
                "DROP TABLE t",
                "CREATE TABLE member (id int PRIMARY KEY, card_no varchar(20))",
                "INSERT INTO member VALUES (1, 'Zq7')",
                "CREATE TABLE shelf (aisle int PRIMARY KEY)");
        TestPipeline pipeline = new TestPipeline(folder)
                .source("name: db, type: mysql, mask: {member.card_no: exclude}, " + source.yaml())
                .tables("{person: {from: db.member}, shelf: {from: db.shelf}}");
        TestPipeline.Running running = pipeline.startAndCatchUp();
        try (running) {
            source.execute(
                    "CREATE TABLE _member_gho LIKE member",
                    "ALTER TABLE _member_gho ADD n int DEFAULT 7",
                    "INSERT INTO _member_gho (id, card_no) SELECT * FROM member");
            pipeline.verify();
            source.execute("RENAME TABLE member TO _member_del, _member_gho TO member", "DROP TABLE _member_del");
            pipeline.verify();
            source.execute("RENAME TABLE member TO client");
            pipeline.verify();
        }
        source.execute(
                "INSERT INTO client VALUES (2, 'Zq7', 8)",
                "RENAME TABLE client TO customer",
                "INSERT INTO customer VALUES (3, 'Zq7', 9)",
                "ALTER TABLE shelf RENAME COLUMN aisle TO lane, ADD depth int DEFAULT 7",
                "RENAME TABLE shelf TO rack",
                "INSERT INTO rack VALUES (1, 2)",
                "CREATE TABLE invoice (total decimal(5,2) PRIMARY KEY) SELECT 1.5 AS total");
        assertThat(pipeline.command("plan").status()).isZero();
        pipeline.runOnce();
        source.execute("ALTER TABLE customer ADD m int", "DELETE FROM customer WHERE id = 2");
        pipeline.runOnce();

        pipeline.verify();
        assertThat(pipeline.warehouse.rows("person", "id, n")).containsExactly("(1,7)", "(3,9)");
        assertThat(pipeline.warehouse.columnsOf("person")).doesNotContain("card");
        assertThat(pipeline.warehouse.column("SELECT DISTINCT _source FROM person"))
                .containsExactly("db.member");
        assertThat(pipeline.warehouse.column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                .containsExactlyInAnyOrder("person", "shelf", "invoice");
        assertThat(pipeline.warehouse.rows("shelf", "aisle, depth")).containsExactly("(1,2)");
        assertThat(pipeline.warehouse.rows("invoice", "total")).containsExactly("(1.50)");
    }
}
