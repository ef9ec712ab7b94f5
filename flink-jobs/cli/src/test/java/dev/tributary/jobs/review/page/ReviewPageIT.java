package dev.tributary.jobs.review.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.decision.DecisionsFile;
import dev.tributary.jobs.decision.EntityKey;
import dev.tributary.jobs.decision.FactReference;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.decision.TableMerge;
import dev.tributary.jobs.fixture.TestPipeline;
import dev.tributary.jobs.review.Review;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in Chromium, on one warehouse. Only the last test runs the job, so the others find the warehouse as it was loaded. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReviewPageIT {
    private static final String KATHERINES = "VALUES (501, 601)";

    private static Browser browser;
    private static Clinics clinics;
    private static ReviewServer server;

    @BeforeAll
    static void load(@TempDir Path folder) throws Exception {
        browser = new Browser();
        clinics = new Clinics(folder);
        server = ReviewServer.start(clinics.pipeline.file(), 0);
        browser.open(server.address());
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(server).ifPresent(ReviewServer::close);
        Optional.ofNullable(browser).ifPresent(Browser::close);
    }

    @AfterEach
    void forgetTheDecisions() throws IOException {
        browser.settle();
        Files.deleteIfExists(DecisionsFile.beside(clinics.pipeline.file()));
        assertThat(browser.complaints()).isEmpty();
    }

    private static void open(String possibleLinks, String search) {
        clinics.propose(possibleLinks);
        browser.open(server.address());
        browser.settle();
        browser.press("/", search, Keys.ENTER);
        browser.settle();
    }

    @Test
    void twoRecordsAreShownWithTheirDifferencesSharesAndTheEffectOfLinkingThem() {
        open(KATHERINES, "zimmermann");

        assertThat(browser.texts(".row")).singleElement().asString().contains("Katherine Oyelaran 1971-03-04", "62%");
        assertThat(browser.texts(".pair tr"))
                .contains(
                        "first_name Katherine Catherine +4.5",
                        "birth_date 1971-03-04 1984-11-23 −3.3",
                        "street 9 Mill Lane no value",
                        "ssn masked They differ. −1.0");
        assertThat(browser.texts(".pair mark")).containsSequence("K", "C", "Oyelaran", "Zimmermann");
        assertThat(browser.texts(".effect li"))
                .contains(
                        "2 records of patient become 1, made of 2 source rows.",
                        "Of their 4 rows in visit, 2 will move to the record that stays.");
    }

    @Test
    void theKeysDecideWithANoteAndADecisionCanBeTakenBackOnALaterVisit() throws IOException {
        open("VALUES (501, 601), (1, 601)", "zimmermann");
        browser.press("?");
        browser.expect("dialog", "Undo your last decision");
        browser.press("r", Keys.ESCAPE, "j");
        browser.settle();
        assertThat(clinics.decisions()).as("keys do nothing behind the help").isEmpty();

        String second = browser.texts(".row b").get(1);
        browser.press("n", "Asked her: another person", Keys.ENTER, "r");
        browser.settle();
        assertThat(clinics.decisions()).singleElement().satisfies(ruling -> {
            assertThat(ruling.accepted()).isFalse();
            assertThat(ruling.why()).isEqualTo("Asked her: another person");
        });
        assertThat(browser.texts(".row b")).hasSize(1).doesNotContain(second);

        browser.open(server.address().resolve("#decided"));
        browser.expect(".detail", second, "Kept apart", "Asked her: another person");
        browser.click(".take-back");
        browser.settle();
        assertThat(clinics.decisions()).isEmpty();
    }

    @Test
    void anEditedCodeMapShowsItsEffectAndIsWhatIsRecorded() throws IOException {
        String women = clinics.pipeline.warehouse.value("SELECT count(*) FROM _patient_rows WHERE gender = 2");
        open(KATHERINES, "gender");
        assertThat(browser.texts(".sample td:first-child")).containsExactlyInAnyOrder("1", "2", "F", "M");
        browser.expect(".outcome", "121 rows of south.patient will have a value in sex instead of gender.");

        browser.type(".codes tr:last-child input", "");
        browser.expect(".outcome", women + " rows will go to quarantine");
        browser.type(".codes tr:last-child input", "W");
        browser.expect(".outcome", "121 rows will have the value translated.");
        browser.press("a");
        browser.expect("#toast", "Accepted.", "The next run applies it.");

        assertThat(clinics.decisions())
                .singleElement()
                .extracting(
                        ruling -> ((ColumnMerge) ruling.subject()).recoding().values())
                .isEqualTo(Map.of("1", "M", "2", "W"));
    }

    @Test
    void ofFiveThousandEntriesOnlyThoseInViewAreDrawnAndTheFilteredOnesAreAcceptedAndUndoneAtOnce() throws IOException {
        open(
                "SELECT n, s FROM generate_series(0, 49) n, (SELECT generate_series(101, 199) UNION SELECT 601) south (s)",
                "south.patient and");
        browser.expect(".tally", "Select all 5,000");
        String top = browser.texts(".row b").get(0);
        browser.run("document.querySelector('#review-tab .viewport').scrollTop = 1e9");
        Browser.eventually(
                () -> assertThat(browser.texts(".row b")).hasSizeBetween(5, 40).doesNotContain(top));

        browser.type(".search", "zimmermann");
        browser.press("X", "a");
        browser.expect("dialog", "Accept 50 selected entries?", "51 records of patient become 1", "not sure of 50");
        browser.click("dialog .confirm");
        browser.expect("#toast", "Accepted 50 entries.");
        assertThat(clinics.decisions()).hasSize(50).allMatch(Ruling::accepted);

        browser.press("u");
        browser.expect("#toast", "Took back 50 entries.");
        browser.expect(".tally", "Select all 50 of");
        assertThat(clinics.decisions()).isEmpty();
    }

    @Test
    void hostileValuesStayTextAndNothingIsLoadedFromElsewhere() {
        open("VALUES (502, 601)", "evil");
        browser.expect(".pair", Clinics.HOSTILE, "Evil‹U+202E›gnp.exe");
        browser.press("5");
        browser.expect(".reason", "1 row of north.patient", "birth_date is too low", "<img src=x onerror=alert(1)>");
        browser.press("4");
        browser.expect("#mapping-tab", "sex text sex", "gender integer gender");
        browser.press("6");
        browser.expect("#health-tab", "The pipeline is not running", "patient 244 203 40 0 1 0");

        assertThat(browser.run("return document.querySelectorAll('main img, main script').length"))
                .isEqualTo(0L);
        assertThat((List<?>) browser.run("return performance.getEntriesByType('resource').map((each) => each.name)"))
                .isNotEmpty()
                .allMatch(name -> name.toString().startsWith(server.address().toString()));
    }

    @Test
    void noAnswerHasAHashOrWhatIsDerivedFromOneAndNoneCanBeSearchedFor() {
        open(KATHERINES, "zimmermann");
        String hash = clinics.pipeline.warehouse.value("SELECT ssn FROM _patient_rows WHERE _key = '501'");
        assertThat(clinics.pipeline.warehouse.value("SELECT raw FROM tributary.quarantine"))
                .containsPattern("[0-9a-f]{32}");

        String answers = (String) browser.run("""
                const ask = (name, request) => fetch(`api/${name}`, {method: 'POST', body: JSON.stringify(request)}).then((each) => each.text());
                return ask('list', {}).then((list) => Promise.all([
                  list,
                  ...JSON.parse(list).open.map((entry) => ask(entry.kind === 'link' ? 'pair' : 'evidence', {ids: [entry.id]})),
                  ...['rows', 'links', 'mapping', 'quarantine', 'status'].map((name) => ask(name, {table: 'patient'})),
                  ask('rows', {table: 'patient', words: 'Oyelaran'}),
                ])).then((all) => all.join());""");
        assertThat(answers)
                .contains("Oyelaran", "Ancient", "(masked)")
                .doesNotContain(hash.substring(0, 12), "078-05-1120")
                .doesNotContainPattern("[0-9a-f]{32}");

        browser.press("3");
        browser.click(".any-rows");
        browser.type(".search", hash.substring(0, 12));
        browser.expect(".viewport", "No rows were found.");
    }

    @Test
    void aColumnIsHiddenAsSoonAsItsMaskIsAcceptedThoughTheWarehouseStillHasItsValues() {
        open(KATHERINES, "north.patient.phone");
        browser.expect(".outcome", "120 values will be replaced by a hash", "rebuild");
        assertThat(browser.texts(".detail").get(0)).doesNotContain("555-");
        browser.press("a");
        browser.expect("#toast", "Accepted.");

        browser.press("3");
        browser.click("#records-tab .row");
        browser.expect(".pair", "phone masked The same in both.");
        assertThat(browser.texts("main").get(0)).doesNotContain("555-");
        browser.press("5");
        browser.expect(".reason", "1 row of north.patient");
        assertThat(browser.texts(".example")).isEmpty();
    }

    /** The clinics give no cause for these proposals, so they are made here. */
    @Test
    void mergesKeysAndReferencesHaveRealValuesAsEvidenceAndCountTheirRows() throws Exception {
        try (Review review = Review.open(clinics.pipeline.file());
                WarehouseReads reads = new WarehouseReads(ReviewState.read(review))) {
            Subject merge = new TableMerge("visit", List.of("south.patient"), List.of("north.visit"));
            Subject key = new EntityKey("patient", "id", "north.patient.id");
            Subject reference = new FactReference(
                    "visit", "patient_id", "north.visit.patient_id", "patient", "id", Map.of(), Map.of());
            List<String> effects = new ArrayList<>();
            for (Subject subject : List.of(merge, key, reference)) {
                effects.addAll(RuleEffects.of(reads, subject, reads.state().loaded()));
            }

            assertThat(effects)
                    .containsExactly(
                            "121 rows of south.patient will move from table patient to visit.",
                            "Up to 40 rows of patient will be merged into another with the same id.",
                            "4 rows of visit will be joined to patient.");
            assertThat(Evidence.of(reads, merge).tables().get(0).columns())
                    .filteredOn(ValueSample::masked)
                    .extracting(ValueSample::name)
                    .containsExactly("ssn");
            assertThat(Evidence.of(reads, key).columns())
                    .extracting(ValueSample::range)
                    .containsExactly(List.of("0", "502"), List.of("80", "601"));
            assertThat(Evidence.of(reads, reference).columns().get(0).values())
                    .containsExactly(new ValueSample.Share("501", 0.5), new ValueSample.Share("601", 0.5));
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aRunningJobFollowsALinkAPartingAndWithConsentAMergeOfColumns() throws Exception {
        // This leaves a past version with a gender, which the merge of that column will take away.
        clinics.south.execute("UPDATE patient SET street = '1 New Street' WHERE id = 150");
        try (TestPipeline.Running job = clinics.pipeline.startAndCatchUp()) {
            open("SELECT 1, 1 WHERE false", "");
            browser.press("3");
            browser.click(".any-rows");
            for (String name : List.of("Oyelaran", "Zimmermann")) {
                browser.type(".search", name);
                Browser.eventually(() -> assertThat(browser.texts(".row"))
                        .singleElement()
                        .asString()
                        .contains(name));
                browser.click(".row");
            }
            browser.expect(".detail", "These rows are separate records");
            browser.click("button.link");
            browser.expect("#toast", "Linked. The running job applies it.");
            Browser.eventually(
                    () -> assertThat(clinics.entitiesOfTheKatherines()).isEqualTo("1"));
            assertThat(
                            clinics.pipeline.warehouse.value(
                                    "SELECT count(DISTINCT _key) FROM patient_history WHERE _sk IN (SELECT patient_id_sk FROM visit)"))
                    .as("the facts have moved, as the page said")
                    .isEqualTo("1");

            browser.press("u");
            Browser.eventually(
                    () -> assertThat(clinics.entitiesOfTheKatherines()).isEqualTo("2"));
            String phoneAndName = clinics.pipeline.warehouse.value(
                    "SELECT phone || ' ' || first_name FROM _patient_rows WHERE _key = '100' LIMIT 1");
            browser.click(".links");
            browser.type(".search", phoneAndName);
            Browser.eventually(() -> assertThat(browser.texts(".row")).hasSize(1));
            browser.click(".row");
            browser.expect(".detail", "These rows are one record", "1 record of patient becomes 2.");
            browser.click("button.part");
            Browser.eventually(() -> assertThat(clinics.pipeline.warehouse.value(
                            "SELECT count(DISTINCT _entity_key) FROM _patient_rows WHERE _key = '100'"))
                    .isEqualTo("2"));

            browser.press("1", "/", "gender", Keys.ENTER);
            browser.settle();
            browser.press("a");
            browser.expect("dialog", "The warehouse would lose something", "patient_history.gender");
            assertThat(clinics.decisions())
                    .as("nothing is recorded without consent")
                    .hasSize(1);
            browser.click("dialog .confirm");
            Browser.eventually(() -> assertThat(
                            clinics.pipeline.warehouse.value("SELECT sex FROM _patient_rows WHERE _key = '601'"))
                    .isEqualTo("F"));
            assertThat(job.output().toString()).doesNotContain("Restarting");
        }
    }
}
