package dev.tributary.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What PostgreSQL's log leaves out, made while the job is stopped. One pipeline meets all the cases. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class LogGapsIT {
    private static TestDatabase source;
    private static TestPipeline pipeline;

    @BeforeAll
    static void loadChangeAndResume(@TempDir Path folder) throws IOException {
        source = TestDatabase.create("""
                CREATE TABLE checking (id integer PRIMARY KEY, balance integer, memo text);
                ALTER TABLE checking ALTER memo SET STORAGE EXTERNAL;
                INSERT INTO checking VALUES (1, 0, repeat('x', 9000)), (2, 100, 'short');
                CREATE TABLE widened (code integer PRIMARY KEY);
                CREATE TABLE strokes (stroke integer, mark varchar(3));
                ALTER TABLE strokes REPLICA IDENTITY FULL;
                INSERT INTO strokes VALUES (1, 'x'), (1, 'x'), (2, 'y');
                CREATE TABLE reshaped (part_no integer PRIMARY KEY, colour text, weight smallint, fee numeric(3,1));
                INSERT INTO reshaped VALUES (1, 'red', 10), (2, 'blue', 20);
                CREATE TABLE plain (number integer PRIMARY KEY);
                CREATE TABLE idle (unused integer PRIMARY KEY);
                CREATE TABLE scaled (item integer PRIMARY KEY, cents integer);
                CREATE TABLE tally (score integer);
                ALTER TABLE tally REPLICA IDENTITY FULL;
                CREATE TABLE retired (tag integer PRIMARY KEY, grams integer);
                CREATE TABLE swapped (seat integer PRIMARY KEY, port text, starboard text);
                CREATE TABLE readded (slot integer PRIMARY KEY, level integer, remark text);
                ALTER TABLE readded REPLICA IDENTITY FULL;
                INSERT INTO scaled VALUES (1, 1), (2, 2);
                INSERT INTO tally VALUES (1), (2);
                INSERT INTO swapped VALUES (1, 'p', 's'), (2, 'p', 's');
                INSERT INTO readded VALUES (1, 1, 'a'), (2, 2, 'b');
                CREATE TABLE doc (doc_id integer PRIMARY KEY, revision integer, body text);
                ALTER TABLE doc ALTER body SET STORAGE EXTERNAL;
                INSERT INTO doc VALUES (1, 1, repeat('A', 9000));
                CREATE TABLE ward (ward_id integer PRIMARY KEY, title text);
                INSERT INTO ward VALUES (1, 'a');
                CREATE TABLE reading (taken integer PRIMARY KEY);
                CREATE TABLE own_child (extra text) INHERITS (reading);
                CREATE SCHEMA chunks;
                CREATE TABLE chunks.one () INHERITS (reading);
                CREATE TABLE chunks.grandchild () INHERITS (own_child);
                INSERT INTO reading VALUES (1);
                INSERT INTO chunks.one VALUES (1), (2);
                INSERT INTO own_child VALUES (3);
                INSERT INTO chunks.grandchild VALUES (4)""");
        pipeline = new TestPipeline(folder)
                .postgres("db", source)
                .source("name: polled, type: jdbc, tables: [reading], " + source.yaml())
                .tables(
                        "{doc: {kind: dimension, history: true}, ward: {kind: dimension, history: true},"
                                + " strokes: {from: [db.strokes]}, reshaped: {from: [db.reshaped]},"
                                + " swapped: {from: [db.swapped]}, readded: {from: [db.readded]},"
                                + " reading: {from: [db.reading]}, own_child: {from: [db.own_child]}, polled: {from: [polled.reading]}}");
        pipeline.runOnce();
        source.execute(
                "UPDATE checking SET id = 10 WHERE id = 1; UPDATE checking SET balance = 70 WHERE id = 2",
                "ALTER TABLE widened ADD extra integer; INSERT INTO widened VALUES (3, 1)",
                "INSERT INTO plain VALUES (1)",
                "ALTER TABLE strokes ADD extra integer DEFAULT 7, ALTER mark TYPE text",
                "DELETE FROM strokes WHERE ctid = '(0,1)'; UPDATE strokes SET stroke = 3 WHERE stroke = 2",
                "INSERT INTO strokes VALUES (4, 'z', 8)",
                "ALTER TABLE reshaped DROP colour, ALTER weight TYPE bigint, ALTER fee TYPE numeric(9,1)",
                "DELETE FROM reshaped WHERE part_no = 1; INSERT INTO reshaped VALUES (3, 30, 99.5), (4, 40000, 1), (6, 60, 100)",
                "ALTER TABLE reshaped RENAME weight TO mass; INSERT INTO reshaped VALUES (5, 50)",
                "DROP TABLE checking, widened, plain, strokes, reshaped",
                "ALTER TABLE scaled ALTER cents TYPE integer USING cents * 100; DELETE FROM scaled WHERE item = 1",
                "ALTER TABLE tally ALTER score TYPE integer USING score * 100; DELETE FROM tally WHERE score = 100",
                "ALTER TABLE retired ALTER grams TYPE integer USING grams * 100; INSERT INTO retired VALUES (1, 100)",
                "ALTER TABLE retired SET SCHEMA chunks",
                "ALTER TABLE swapped RENAME port TO x; ALTER TABLE swapped RENAME starboard TO port",
                "ALTER TABLE swapped RENAME x TO starboard",
                "DELETE FROM swapped WHERE seat = 1; INSERT INTO swapped VALUES (3, 'p', 's')",
                "ALTER TABLE readded DROP level, ADD level integer",
                "DELETE FROM readded WHERE slot = 1; INSERT INTO readded VALUES (3, 'c', 3)",
                "DROP TABLE idle, scaled, tally, swapped, readded",
                "UPDATE doc SET doc_id = 10",
                "UPDATE doc SET revision = 2",
                "UPDATE doc SET revision = 3, body = repeat('B', 9000)",
                "UPDATE ward SET title = 'b'",
                "UPDATE ward SET title = 'c'",
                "CREATE TABLE chunks.two () INHERITS (reading); INSERT INTO chunks.two VALUES (5)");
        assertThat(pipeline.command("run", "--once", "--rescan", "db.ward").status())
                .isZero();
    }

    @Test
    void whatFollowsAnUnreadableChangeArrivesThoughItsTableIsDropped() {
        assertThat(pipeline.warehouse.rows("checking", "id, balance")).containsExactly("(2,70)");
        assertThat(pipeline.warehouse.rows("widened", "code")).containsExactly("(3)");
        assertThat(pipeline.warehouse.rows("plain", "number")).containsExactly("(1)");
    }

    @Test
    void writesBetweenAnAlterAndADropArriveInTheColumnsThatWereLoaded() {
        assertThat(pipeline.warehouse.rows("strokes", "stroke, mark")).containsExactly("(1,x)", "(3,y)", "(4,z)");
        assertThat(pipeline.warehouse.rows("reshaped", "part_no, colour, weight, fee"))
                .containsExactly("(2,blue,20,)", "(3,,30,99.5)");
        assertThat(pipeline.warehouse.column("SELECT translate(raw::text, '\" ', '') FROM tributary.quarantine"
                        + " WHERE source = 'db.reshaped' AND rule = 'unreadable' ORDER BY key"))
                .containsExactly(
                        "{part_no:4,weight:40000,fee:1.0}",
                        "{part_no:5,mass:50,fee:null}",
                        "{part_no:6,weight:60,fee:100.0}");
    }

    @Test
    void whatIsLostWithADroppedTableStandsInQuarantine() {
        assertThat(pipeline.warehouse.rows("tributary.quarantine", "source, rule"))
                .containsExactly(
                        "(db.checking,incomplete)",
                        "(db.checking,unreadable)",
                        "(db.plain,incomplete)",
                        "(db.readded,incomplete)",
                        "(db.readded,unreadable)",
                        "(db.reshaped,incomplete)",
                        "(db.reshaped,unreadable)",
                        "(db.reshaped,unreadable)",
                        "(db.reshaped,unreadable)",
                        "(db.retired,incomplete)",
                        "(db.scaled,incomplete)",
                        "(db.strokes,incomplete)",
                        "(db.swapped,incomplete)",
                        "(db.swapped,unreadable)",
                        "(db.tally,incomplete)",
                        "(db.widened,incomplete)");
    }

    @Test
    void aRewriteThatCannotBeRuledOutIsToldAsADoubt() {
        assertThat(pipeline.warehouse.column("SELECT source FROM tributary.quarantine"
                        + " WHERE reason LIKE '%right unless an ALTER TABLE%' ORDER BY source"))
                .containsExactly("db.plain", "db.retired", "db.scaled", "db.tally");
    }

    @Test
    void deletesArriveAfterColumnsHaveChangedPlaces() {
        assertThat(pipeline.warehouse.rows("swapped", "seat, port, starboard")).containsExactly("(2,p,s)");
        assertThat(pipeline.warehouse.rows("readded", "slot, level, remark")).containsExactly("(2,2,b)");
    }

    @Test
    void historyGetsNoValueAheadOfItsTime() {
        assertThat(pipeline.warehouse.column(
                        "SELECT (doc_id, revision, left(body, 1)) FROM doc_history WHERE _sk > 0 ORDER BY _valid_from"))
                .containsExactly("(1,1,A)", "(10,3,B)");
    }

    @Test
    void aRescanOfATableKeepsTheVersionsThatTheLogHolds() {
        assertThat(pipeline.warehouse.column("SELECT title FROM ward_history WHERE _sk > 0 ORDER BY _valid_from"))
                .containsExactly("a", "b", "c");
    }

    @Test
    void anInheritanceChildIsATableOfItsOwnOrElsePartOfItsParent() throws IOException {
        assertThat(pipeline.warehouse.rows("reading", "taken")).containsExactly("(1)", "(1)", "(2)", "(5)");
        assertThat(pipeline.warehouse.rows("own_child", "taken")).containsExactly("(3)", "(4)");
        assertThat(pipeline.warehouse.rows("polled", "taken")).isEqualTo(source.rows("reading", "taken"));
        pipeline.verify();
    }
}
