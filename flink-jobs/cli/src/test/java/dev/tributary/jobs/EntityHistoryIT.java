package dev.tributary.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.People;
import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of history and of facts when source rows move between entities. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class EntityHistoryIT {
    private static final String RULES = """

              patient: {kind: dimension, history: true, match-on: [ssn]}
              visit:
                kind: fact
                time: day
                references: {patient_id: patient}
                rollups: {r: {by: [patient.city], levels: [year], measures: {n: count(*)}}}
              claim: {kind: fact, time: filed, references: {ssn: {table: patient, column: ssn}}}
              lab: {kind: fact, references: {chart: {table: patient, column: id}}}
            """;

    private static final String KEYS =
            "SELECT string_agg(id || ':' || patient_id_sk, ' ' ORDER BY id) FROM visit WHERE day < '2025-01-01'";

    /** Patient 1 gains an SSN, 2 has it corrected twice, 3 joins 4, 6 splits from 5, 7 goes, and 8 comes back as another. */
    @Test
    void factsKeepTheirVersionsWhenAnEntityIsRekeyedJoinedOrSplit(@TempDir Path folder) throws IOException {
        TestDatabase source = TestDatabase.create("""
                CREATE TABLE patient (id integer PRIMARY KEY, ssn text, city text);
                CREATE TABLE visit (id integer PRIMARY KEY, patient_id integer, day date);
                CREATE TABLE claim (number integer PRIMARY KEY, ssn text, filed date);
                CREATE TABLE lab (sample text PRIMARY KEY, chart text);
                INSERT INTO patient VALUES (1, NULL, 'Dallas'), (2, '412-33-8702', 'Dallas'), (3, NULL, 'Dallas'),
                    (4, '412-33-8704', 'Waco'), (5, '412-33-8705', 'Dallas'), (6, '412-33-8705', 'Dallas'),
                    (7, '412-33-8707', 'Dallas'), (8, '412-33-8708', 'Dallas');
                INSERT INTO visit SELECT id, id, '2024-01-01' FROM patient;
                INSERT INTO visit VALUES (9, 3, '2199-01-01'), (10, 4, NULL);
                INSERT INTO claim VALUES (1, '412-33-8702', '2024-01-01'), (2, '412-33-8722', '2024-01-01');
                INSERT INTO lab VALUES ('s1', '00002')""");
        TestPipeline pipeline = new TestPipeline(folder).postgres("db", source).tables(RULES);
        TestDatabase warehouse = pipeline.warehouse;
        pipeline.runOnce();
        String keys = warehouse.value(KEYS);
        source.execute("UPDATE patient SET city = 'Tyler' WHERE id <> 4", "DELETE FROM patient WHERE id IN (7, 8)");
        pipeline.runOnce();

        source.execute(
                "UPDATE patient SET ssn = '412-33-8701' WHERE id = 1",
                "UPDATE patient SET ssn = '412-33-8712' WHERE id = 2",
                "UPDATE patient SET ssn = '412-33-8722' WHERE id = 2",
                "UPDATE patient SET ssn = '412-33-8704' WHERE id = 3",
                "UPDATE patient SET ssn = '412-33-8706' WHERE id = 6",
                "INSERT INTO patient VALUES (8, '412-33-8718', 'Tyler')");
        pipeline.runOnce();

        assertThat(warehouse.value(KEYS)).isEqualTo(keys);
        assertThat(warehouse.value("SELECT string_agg(patient_city || ' ' || n, ', ' ORDER BY patient_city)"
                        + " FROM visit_r_by_year WHERE year = '2024-01-01'"))
                .isEqualTo("Dallas 7, Waco 1");
        assertThat(warehouse.value("SELECT string_agg(h.city, ' ' ORDER BY p.id, h._valid_from)"
                        + " FROM patient p JOIN patient_history h USING (_source, _key) WHERE p.id IN (1, 2)"))
                .isEqualTo("Dallas Tyler Tyler Dallas Tyler Tyler Tyler");
        assertThat(warehouse.value("SELECT ssn FROM visit v JOIN patient p ON p._sk = patient_id_sk WHERE v.id = 9"))
                .isEqualTo("412-33-8704");
        assertThat(warehouse.value("SELECT string_agg(city, ' ') FROM claim JOIN patient_history ON _sk = ssn_sk"))
                .isEqualTo("Dallas Dallas");
        assertThat(pipeline.verify().out().replaceAll(" +", " ")).contains("visit | patient_id | patient | 10 | 1 | 0");
        assertThat(pipeline.command("status").out())
                .contains(
                        "1 row of visit has a value in patient_id that names no row of patient any more",
                        "3 rows of visit have a value in patient_id whose row has since moved to another entity",
                        "1 row of visit from db.visit has no date in day.",
                        "To compare numbers, give lab.chart \"type: integer\".");

        assertThat(warehouse.column("SELECT concat_ws(' ', key, into_key) FROM tributary.merged"))
                .containsExactly("db.patient,3 412-33-8704");

        warehouse.execute(
                "UPDATE tributary.merged SET into_sk = 0",
                "UPDATE visit SET patient_id_sk = (SELECT patient_id_sk FROM visit WHERE id = 4) WHERE id = 3");
        assertThat(pipeline.command("verify").out())
                .contains(
                        "db.visit key 3 has the wrong patient_id_sk.",
                        "key 412-33-8704 has the wrong into_sk in tributary.merged.");
    }

    @Test
    void numbersLastWhenLinkIsAddedThroughARebuildAndASplit(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("model.sql"), """
                CREATE TABLE patient (id integer PRIMARY KEY, first_name text, last_name text, birth_date date,
                    sex text, street text, phone text);
                CREATE TABLE visit (id integer PRIMARY KEY, patient_id integer NOT NULL REFERENCES patient);""");
        String rules = """
                {patient: {from: [north.patient, south.patient], %skind: dimension, history: true, columns: {id: {generate: true}}},
                 visit: {from: [north.visit, south.visit], columns: {id: {generate: true}}}}
                model: model.sql""";
        People people = new People(new Random(1), 101);
        TestDatabase south = hospital(people, 60);
        TestPipeline pipeline = new TestPipeline(folder)
                .postgres("north", hospital(people, 100))
                .postgres("south", south);
        TestDatabase warehouse = pipeline.warehouse;
        String visitor =
                "SELECT concat_ws(' ', p.id, p._sk) FROM visit v JOIN patient p ON p.id = patient_id WHERE v._source = '%s.visit'";
        pipeline.tables(rules.formatted("")).runOnce();
        String northern = warehouse.value(visitor.formatted("north"));
        String southern = warehouse.value(visitor.formatted("south"));
        String older = warehouse.value("SELECT concat_ws(' ', min(id), min(_sk)) FROM patient WHERE _key = '7'");

        pipeline.tables(rules.formatted("link: true, ")).runOnce();
        assertThat(List.of(warehouse.value(visitor.formatted("north")), warehouse.value(visitor.formatted("south"))))
                .containsOnly(older);
        assertThat(warehouse.column("SELECT concat_ws(' ', number, sk) FROM tributary.merged WHERE key = '7'"))
                .containsExactly(older.equals(northern) ? southern : northern);

        List<String> numbers = warehouse.rows("patient", "_key, id, _sk");
        assertThat(pipeline.command("run", "--once", "--rebuild", "--yes").status())
                .isZero();
        assertThat(warehouse.rows("patient", "_key, id, _sk")).isEqualTo(numbers);

        south.execute("UPDATE patient SET (" + People.COLUMNS + ") = (" + people.exactly(100) + ") WHERE id = 7");
        pipeline.runOnce();
        assertThat(warehouse.value(visitor.formatted("north"))).isEqualTo(northern);
        assertThat(warehouse.value(visitor.formatted("south"))).startsWith(southern.replaceAll(" .*", " "));
        assertThat(warehouse.column("SELECT key FROM tributary.merged"))
                .hasSize(59)
                .doesNotContain("7");
        assertThat(pipeline.verify().out()).contains("merged id", "merged _sk");
    }

    /** It has the first people, and patient 7 has a visit. */
    private static TestDatabase hospital(People people, int patients) {
        return TestDatabase.create(
                People.TABLE,
                IntStream.range(0, patients)
                        .mapToObj(id -> "(" + id + ", " + people.exactly(id) + ")")
                        .collect(joining(", ", "INSERT INTO patient VALUES ", "")),
                "CREATE TABLE visit (id int PRIMARY KEY, patient_id int REFERENCES patient); INSERT INTO visit VALUES (1, 7)");
    }
}
