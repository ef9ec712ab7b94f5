package dev.tributary.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestMySql;
import dev.tributary.jobs.fixture.TestPipeline;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Many schemas under one pattern. Every clinic has a patient 1, and a visit's note is the name of its own. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class FleetIT {
    private static final String CLINIC = """
            CREATE SCHEMA %1$s;
            CREATE TABLE %1$s.patient (id integer PRIMARY KEY, name varchar(40), ssn varchar(20));
            CREATE TABLE %1$s.visit (
                id integer PRIMARY KEY, patient_id integer, note varchar(40),
                FOREIGN KEY (patient_id) REFERENCES %1$s.patient (id));
            CREATE TABLE %1$s.audit_log (id integer PRIMARY KEY);
            INSERT INTO %1$s.patient VALUES (1, 'one of %1$s', '512-44-1001'), (2, 'two of %1$s', '512-44-1002');
            INSERT INTO %1$s.visit SELECT id, id, name FROM %1$s.patient""";

    /** Rooms are numbered within their building, and a stay has other names for both. */
    private static final String ROOMS = """
            CREATE TABLE %1$s.room (building text, no integer, label text, PRIMARY KEY (building, no));
            CREATE TABLE %1$s.stay (
                id integer PRIMARY KEY, house text, room_no integer, started date, note text,
                FOREIGN KEY (house, room_no) REFERENCES %1$s.room);
            CREATE TABLE %1$s.census (n integer);
            ALTER TABLE %1$s.census REPLICA IDENTITY FULL;
            INSERT INTO %1$s.room VALUES ('a', 1, 'a of %1$s'), ('b', 1, 'b of %1$s');
            INSERT INTO %1$s.stay SELECT ascii(building), building, no, '2024-05-01', label FROM %1$s.room;
            INSERT INTO %1$s.census VALUES (1), (1)""";

    private static final String STAR = """
            patient: {from: "*.patient", kind: dimension, history: true, columns: {person: {from: "*.patient.name"}}},
            visit: {from: "*.visit", kind: fact, references: {patient_id: patient}}""";
    private static final String VISITS = """
            SELECT count(*) || ' visits, wrong: ' || count(*) FILTER (WHERE p.person IS DISTINCT FROM v.note)
            FROM visit v LEFT JOIN patient_history p ON p._sk = v.patient_id_sk""";

    @TempDir
    Path folder;

    private static void awaitValue(TestPipeline pipeline, String query, String expected) {
        await().atMost(TestPipeline.PATIENCE)
                .untilAsserted(() -> assertThat(pipeline.warehouse.value(query)).isEqualTo(expected));
    }

    @Test
    void twentySchemasAreOneTableOnOneSlotAndATwentyFirstJoins() throws Exception {
        TestDatabase clinics = TestDatabase.create(IntStream.rangeClosed(1, 20)
                .mapToObj(i -> CLINIC.formatted("c" + i))
                .toArray(String[]::new));
        clinics.execute(ROOMS.formatted("c1"), ROOMS.formatted("c2"));
        TestDatabase polled = TestDatabase.create(CLINIC.formatted("c1"), CLINIC.formatted("x"));
        TestPipeline pipeline = new TestPipeline(folder)
                .source("name: net, type: postgres, tables: ['{clinic}.*', '!*.audit_*'], mask: {patient.ssn: hash}, "
                        + clinics.yaml())
                .source("name: old, type: jdbc, like: net, tables: ['{clinic}.*', '!audit_*'], " + polled.yaml())
                .parallelism(2);
        String toRoom = "room_no: {table: room, column: no, within: {house: building}}";
        assertThat(pipeline.command("plan").out().replace("\"", ""))
                .contains(toRoom, "net.patient has 20 members: {clinic=c1} ");

        pipeline.tables("{" + STAR + ", room: {kind: dimension}, stay: {kind: fact, references: {" + toRoom + "}}}");
        try (TestPipeline.Running run = pipeline.startAndCatchUp()) {
            assertThat(pipeline.warehouse.value(VISITS)).as("%s", run.output()).isEqualTo("44 visits, wrong: 0");
            clinics.execute(
                    CLINIC.formatted("c21"),
                    "TRUNCATE c3.visit",
                    "DELETE FROM c4.visit WHERE id = 1",
                    "DELETE FROM c1.census WHERE ctid = '(0,1)'",
                    "ALTER TABLE c5.patient RENAME ssn TO insurance; INSERT INTO c5.patient VALUES (3, 'new', '512-44-1003')",
                    "ALTER SCHEMA c6 RENAME TO moved",
                    "DROP SCHEMA c7 CASCADE");
            awaitValue(pipeline, "SELECT count(*) FROM visit WHERE clinic IN ('c21', 'moved')", "4");
            awaitValue(pipeline, VISITS, "43 visits, wrong: 0");
            assertThat(pipeline.verify().out()).contains("net.patient");
        }
        assertThat(clinics.value("SELECT count(*) FROM pg_replication_slots WHERE database = current_database()"))
                .isEqualTo("1");
        assertThat(pipeline.warehouse.column("SELECT DISTINCT source_table FROM tributary.dictionary"))
                .containsExactlyInAnyOrder(
                        "net.patient", "net.visit", "net.room", "net.stay", "net.census", "old.patient", "old.visit");
        assertThat(pipeline.warehouse.value(
                        "SELECT count(*) FROM stay s JOIN room r ON r._sk = room_no_sk WHERE r.label = s.note"))
                .isEqualTo("4");
        assertThat(pipeline.warehouse.column("SELECT clinic FROM census")).containsExactlyInAnyOrder("c1", "c2", "c2");
        assertThat(
                        pipeline.warehouse.value(
                                "SELECT count(DISTINCT ssn) || ' ' || count(*) FILTER (WHERE patient::text ~ '512-44') FROM patient"))
                .isEqualTo("3 0");

        clinics.execute("DELETE FROM c8.visit");
        assertThat(pipeline.command("run", "--once", "--rebuild").status()).isZero();
        assertThat(pipeline.warehouse.value(VISITS)).isEqualTo("41 visits, wrong: 0");
        assertThat(pipeline.warehouse.column("SELECT _file || ' ' || _key FROM visit WHERE clinic = 'c7'"))
                .containsExactlyInAnyOrder("{clinic=c7} {clinic=c7}1", "{clinic=c7} {clinic=c7}2");
        pipeline.verify();
    }

    @Test
    void theDatabasesOfAMySqlServerAreAFleet() throws Exception {
        TestMySql home = TestMySql.create();
        String site = home.name() + "_";
        home.execute(CLINIC.formatted(site + "a"), CLINIC.formatted(site + "b"));
        TestPipeline pipeline = new TestPipeline(folder)
                .source("name: net, type: mysql, tables: ['" + site + "{site}.*', '!audit_*'], " + home.yaml())
                .tables("{" + STAR + "}");

        try (TestPipeline.Running run = pipeline.startAndCatchUp()) {
            assertThat(pipeline.warehouse.value(VISITS)).as("%s", run.output()).isEqualTo("4 visits, wrong: 0");
            home.execute(
                    CLINIC.formatted(site + "c"),
                    "DELETE FROM " + site + "a.visit WHERE id = 1",
                    "CREATE SCHEMA %1$sd; RENAME TABLE %1$sb.patient TO %1$sd.patient, %1$sb.visit TO %1$sd.visit"
                            .formatted(site));
            awaitValue(pipeline, "SELECT string_agg(site || id, ' ' ORDER BY site, id) FROM visit", "a2 c1 c2 d1 d2");
            assertThat(pipeline.warehouse.value(VISITS)).isEqualTo("5 visits, wrong: 0");
            pipeline.verify();
        }
    }
}
