package dev.tributary.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.People;
import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a user of {@code link} sees in the warehouse, on one running job. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class LinkingIT {
    private static final String VISITS = "CREATE TABLE visit (id int PRIMARY KEY, patient_id int, cost int)";

    @TempDir
    Path folder;

    private final People people = new People(new Random(3), 400);
    private final TestDatabase north = TestDatabase.create(People.TABLE, VISITS);
    private final TestDatabase south = TestDatabase.create(People.TABLE, VISITS);
    private TestPipeline pipeline;
    private TestDatabase warehouse;

    @Test
    void rowsAreLinkedAndPartedAsTheyAndTheRulesChange() throws Exception {
        north.execute(insert(0, 100));
        south.execute(insert(50, 150));
        pipeline = new TestPipeline(folder)
                .source("name: north, type: postgres, mask: {patient.ssn: hash}, " + north.yaml())
                .source("name: south, type: postgres, mask: {patient.ssn: hash}, " + south.yaml());
        warehouse = pipeline.warehouse;
        rules("patient", "link: true");
        try (TestPipeline.Running run = pipeline.startAndCatchUp()) {
            theFirstLoadIsLinkedAndHashesCount();
            anInsertLinksInItsOwnTransaction();
            eachTransactionIsAVersion();
            anUpdateSplitsInItsOwnTransaction();
            aFitThatIsNoBetterChangesNothing();
            otherColumnsBringAnotherModel();
            matchOnJoinsUnlikeRowsButNoCrowd();
            verifyFindsARowInTheWrongEntity();
            aRenamedTableKeepsItsLinks();
            withoutTheRuleNothingOfItIsLeft();
            assertThat(run.output().toString()).doesNotContain("Restarting");
        }
    }

    private void theFirstLoadIsLinkedAndHashesCount() throws Exception {
        assertThat(warehouse.column(
                        "SELECT count(*) || ' ' || count(DISTINCT _key) FROM _patient_rows GROUP BY _entity_key"))
                .hasSize(150)
                .containsOnly("1 1", "2 1");
        assertThat(
                        warehouse.value(
                                "SELECT count(*) FROM tributary.link WHERE grade = 'linked' AND (shares ->> 'ssn')::float8 > 0"))
                .isEqualTo("50");
        assertThat(pipeline.command("status").out())
                .contains("Links in patient: 50 made", "Model 1 was fitted on 200 rows");
    }

    private void anInsertLinksInItsOwnTransaction() throws Exception {
        change(south, insert(7, 8) + "; INSERT INTO visit VALUES (1, 7, 30)");
        assertThat(warehouse.value("SELECT (r._entity_key, p._key, v._batch = r._batch, v._batch = p._batch)::text"
                        + " FROM visit v JOIN patient p ON p._sk = v.patient_id_sk, _patient_rows r"
                        + " WHERE (r._source, r._key) = ('south.patient', '7')"))
                .isEqualTo("(\"north.patient,7\",\"north.patient,7\",t,t)");
    }

    private void eachTransactionIsAVersion() throws Exception {
        change(
                north,
                IntStream.range(0, 3)
                        .mapToObj(n -> "UPDATE patient SET phone = '555-700-100" + n + "' WHERE id = 7")
                        .toArray(String[]::new));
        assertThat(warehouse.column(
                        "SELECT phone FROM patient_history WHERE _key = 'north.patient,7' ORDER BY _valid_from"))
                .endsWith("555-700-1000", "555-700-1001", "555-700-1002");
    }

    private void anUpdateSplitsInItsOwnTransaction() throws Exception {
        change(
                south,
                "UPDATE patient SET (" + People.COLUMNS + ", ssn) = (" + people.exactly(399) + ", NULL) WHERE id = 7");
        assertThat(warehouse.column("SELECT _entity_key FROM _patient_rows WHERE _key = '7'"))
                .containsExactlyInAnyOrder("north.patient,7", "south.patient,7");
        assertThat(warehouse.column("SELECT _batch FROM patient WHERE _key LIKE '%,7' UNION"
                        + " SELECT _batch FROM _patient_rows WHERE (_source, _key) = ('south.patient', '7')"))
                .hasSize(1);
        assertThat(warehouse.column("SELECT why FROM tributary.link WHERE first_key = '7'"))
                .isEmpty();
    }

    private void aFitThatIsNoBetterChangesNothing() throws Exception {
        north.execute(insert(200, 250));
        change(south, insert(230, 280));
        assertThat(pipeline.state().resolveSibling("tributary.log"))
                .content()
                .contains("no better than the present one");
        assertThat(warehouse.value("SELECT generation FROM tributary.link_model"))
                .isEqualTo("1");
        assertThat(linked("patient")).isEqualTo(70);
    }

    private void otherColumnsBringAnotherModel() throws Exception {
        apply("patient", "link: {on: [first_name, last_name, birth_date, street, phone]}");
        assertThat(pipeline.command("status").out())
                .contains("Model 2 was fitted on 301 rows", "The table's columns changed.");
        assertThat(warehouse.value("SELECT count(*) FROM tributary.link WHERE shares -> 'ssn' IS NOT NULL"))
                .isEqualTo("0");
        assertThat(linked("patient")).isEqualTo(70);
    }

    private void matchOnJoinsUnlikeRowsButNoCrowd() throws Exception {
        north.execute("UPDATE patient SET ssn = '321-54-9876' WHERE id IN (10, 20, 30, 40)");
        change(
                south,
                "UPDATE patient SET ssn = CASE id WHEN 7 THEN '" + ssn(1)
                        + "' ELSE '321-54-9876' END WHERE id IN (7, 140)");
        apply("patient", "link: {on: [first_name, last_name, birth_date, street, phone]}, match-on: [ssn]");
        assertThat(
                        warehouse.column(
                                "SELECT first_key || ' ' || why FROM tributary.link WHERE second_key = '7' AND grade = 'linked'"))
                .containsExactly("1 They agree under match-on.");
        assertThat(linked("patient")).isEqualTo(71);
        change(north, "DELETE FROM patient WHERE id > 10 AND ssn = '321-54-9876'");
        assertThat(warehouse.value("SELECT _entity_key FROM _patient_rows WHERE _key = '140'"))
                .isEqualTo("north.patient,10");
        pipeline.verify();
    }

    private void verifyFindsARowInTheWrongEntity() throws Exception {
        warehouse.execute("UPDATE tributary.link SET grade = 'possible' WHERE first_key = '60'");
        TestPipeline.Result damaged = pipeline.command("verify");
        assertThat(damaged.status()).isOne();
        assertThat(damaged.out()).contains("north.patient key 60 is in an entity that its links");
        warehouse.execute("UPDATE tributary.link SET grade = 'linked' WHERE first_key = '60'");
    }

    private void aRenamedTableKeepsItsLinks() throws Exception {
        apply("person", "link: true");
        assertThat(linked("person")).isEqualTo(70);
        assertThat(warehouse.column(
                        "SELECT table_name FROM tributary.link UNION SELECT table_name FROM tributary.link_model"))
                .containsExactly("person");
        pipeline.verify();
    }

    private void withoutTheRuleNothingOfItIsLeft() throws Exception {
        apply("person", "link: false");
        assertThat(warehouse.column(
                        "SELECT table_name FROM tributary.link UNION SELECT table_name FROM tributary.link_model"))
                .isEmpty();
        pipeline.verify();
        rules("person", "link: true");
        assertThat(pipeline.command("apply").err()).contains("first linked table needs a new job");
    }

    /** How many rows are in an entity with a lesser one. */
    private int linked(String table) {
        return Integer.parseInt(
                warehouse.value("SELECT count(*) - count(DISTINCT _entity_key) FROM _" + table + "_rows"));
    }

    private void rules(String table, String keys) {
        pipeline.tables("{" + table + ": {from: [north.patient, south.patient], kind: dimension, history: true, " + keys
                + "}, visit: {from: [north.visit, south.visit], kind: fact, references: {patient_id: " + table + "}}}");
    }

    private void apply(String table, String keys) throws Exception {
        rules(table, keys);
        TestPipeline.Result result = pipeline.command("apply", "--yes");
        assertThat(result.status()).as(result.err()).isZero();
    }

    private void change(TestDatabase source, String... transactions) throws Exception {
        source.execute(transactions);
        assertThat(pipeline.command("sync").status()).isZero();
    }

    private String insert(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> "(" + id + ", " + people.exactly(id) + ", '" + ssn(id) + "')")
                .collect(joining(", ", "INSERT INTO patient VALUES ", ""));
    }

    private static String ssn(int person) {
        Random random = new Random(person * 7919L);
        return (101 + random.nextInt(500)) + "-" + (11 + random.nextInt(80)) + "-" + (1001 + random.nextInt(8000));
    }
}
