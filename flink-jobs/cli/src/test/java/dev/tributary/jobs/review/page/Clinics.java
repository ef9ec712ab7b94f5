package dev.tributary.jobs.review.page;

import dev.tributary.jobs.decision.DecisionsFile;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.fixture.People;
import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import dev.tributary.operators.sql.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Two clinics with some patients in common, loaded into a warehouse. They have what a steward would be asked about. */
final class Clinics {
    static final String HOSTILE = "<img src=x onerror=alert(1)></td><script>alert(2)</script>";

    final TestPipeline pipeline;
    final TestDatabase south;

    Clinics(Path folder) throws IOException {
        People people = new People(new Random(1), 200);
        String visits = "CREATE TABLE visit (id serial PRIMARY KEY, patient_id int, day date DEFAULT '2026-01-01')";
        TestDatabase north = TestDatabase.create(
                People.TABLE,
                visits,
                insert(people, 0, 120),
                "INSERT INTO patient VALUES (501, 'Katherine', 'Oyelaran', '1971-03-04', 'F', '9 Mill Lane', NULL, '078-05-1120'),"
                        + " (502, " + Sql.literal(HOSTILE)
                        + ", E'Evil\\u202Egnp.exe', '1950-01-02', 'M', NULL, NULL, NULL),"
                        + " (503, " + Sql.literal(HOSTILE)
                        + ", 'Ancient', '1701-01-02', 'M', NULL, NULL, '219-09-9999')",
                "INSERT INTO visit (patient_id) VALUES (501), (501)");
        south = TestDatabase.create(
                People.TABLE,
                visits,
                insert(people, 80, 200),
                "INSERT INTO patient VALUES (601, 'Catherine', 'Zimmermann', '1984-11-23', 'F', NULL, NULL, '457-55-5462')",
                "INSERT INTO visit (patient_id) VALUES (601), (601)",
                "ALTER TABLE patient ALTER sex TYPE int USING CASE sex WHEN 'M' THEN 1 ELSE 2 END",
                "ALTER TABLE patient RENAME sex TO gender");
        pipeline = new TestPipeline(folder)
                .source("name: north, type: postgres, mask: {patient.ssn: hash}, " + north.yaml())
                .source("name: south, type: postgres, mask: {patient.ssn: hash}, " + south.yaml())
                .tables("""
                        {patient: {from: [north.patient, south.patient], link: true, kind: dimension, history: true,
                                   derive: {ssn_start: "left(ssn, 12)"}, columns: {birth_date: {min: 1900-01-01}}},
                         visit: {from: [north.visit, south.visit], kind: fact, time: day, references: {patient_id: patient}}}""");
        pipeline.runOnce();
    }

    private static String insert(People people, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> "(%d, %s, '123-45-%d')".formatted(i, people.exactly(i), 1000 + i))
                .collect(Collectors.joining(", ", "INSERT INTO patient VALUES ", ""));
    }

    /** Makes these the only possible links, whatever the linker finds. Each row of the query is a key of north and one of south. */
    void propose(String pairs) {
        pipeline.warehouse.execute("DELETE FROM tributary.link WHERE grade = 'possible'", """
                INSERT INTO tributary.link
                SELECT 'test', 'patient', 'north.patient', n, 'south.patient', s, 'possible', 0.62, 0.7,
                       '{"first_name": 4.5, "birth_date": -3.25, "ssn": -1}', 'The first names are alike.'
                FROM (%s) pairs (n, s)""".formatted(pairs));
    }

    Collection<Ruling> decisions() throws IOException {
        return DecisionsFile.read(pipeline.file()).byId().values();
    }

    /** How many entities north's Katherine and south's Catherine are in. */
    String entitiesOfTheKatherines() {
        return pipeline.warehouse.value(
                "SELECT count(DISTINCT _entity_key) FROM _patient_rows WHERE _key IN ('501', '601')");
    }
}
