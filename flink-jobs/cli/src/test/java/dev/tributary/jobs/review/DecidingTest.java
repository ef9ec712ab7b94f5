package dev.tributary.jobs.review;

import com.google.common.collect.Lists;
import com.google.common.collect.MoreCollectors;
import dev.tributary.jobs.decision.DecisionsFile;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.pipeline.PipelineOutline;
import dev.tributary.jobs.plan.Advice;
import dev.tributary.jobs.plan.Planner;
import dev.tributary.jobs.plan.Proposal;
import dev.tributary.operators.match.Dictionary;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.state.Refusal;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.Conversion;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.ViewRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Decisions on files that no run has loaded. */
class DecidingTest {

    private static final String SOURCES = """
            name: clinics
            sources:
              - {name: a, type: files, table: patient, path: a.csv}
              - {name: b, type: files, table: patient, path: b.csv}
            """;
    private static final String CODES = "Put b.patient.gender into patient.sex";
    private static final String UNITS = "Put b.patient.cholesterol into patient.chol";
    private static final Signature ANA = new Signature("ana", "asked the clinic");

    @TempDir
    Path folder;

    private Path file;
    private Review review;

    @BeforeEach
    void twoClinics() throws IOException {
        write("a.csv", "age,sex,chol,country,ssn", i -> (30 + i) + (i % 3 == 0 ? ",F," : ",M,") + (170 + i) + (i % 4 == 0 ? ",France" : ",United Kingdom") + ",123-45-" + (1000 + i));
        write("b.csv", "age,gender,cholesterol,country", i -> (30 + i) + (i % 3 == 0 ? ",2," : ",1,") + (i == 1 ? "0" : (4 + i / 20) + "." + i % 10) + (i % 2 == 0 ? ",UK" : ",France"));
        file = Files.writeString(folder.resolve("clinics.yaml"), SOURCES);
        review = Review.open(file);
    }

    private void write(String name, String header, IntFunction<String> row) throws IOException {
        Files.write(folder.resolve(name), Stream.concat(Stream.of(header), IntStream.range(0, 60).mapToObj(row)).toList());
    }

    private String id(String title) throws SQLException {
        return review.list().open().stream().filter(each -> each.title().contains(title)).map(Proposal::id).collect(MoreCollectors.onlyElement());
    }

    private Consequences decide(Choice... choices) throws SQLException {
        return review.decide(List.of(choices), ANA, loss -> {});
    }

    private Decision.Placement placement(String column) throws SQLException {
        return review.list().catalog().decisions().stream()
                .filter(decision -> decision.table().source().equals("b"))
                .flatMap(decision -> decision.columns().stream())
                .filter(placed -> placed.source().equals(column))
                .collect(MoreCollectors.onlyElement());
    }

    private ColumnRule rule(String column) {
        return review.pipeline().rules().table("patient").orElseThrow().columns().stream()
                .filter(rule -> rule.name().equals(column))
                .collect(MoreCollectors.onlyElement());
    }

    private Path decisions() {
        return folder.resolve("clinics.decisions.yaml");
    }

    @Test
    void anIdDependsOnlyOnWhatItsEntryIsAbout() throws Exception {
        assertThat(review.list().open()).extracting(Proposal::kind)
                .containsExactly(Subject.Kind.CODES, Subject.Kind.UNITS, Subject.Kind.SPELLING, Subject.Kind.MASK);
        assertThat(id(CODES)).isEqualTo("0tpfrf66in");

        Files.writeString(file, SOURCES + "tables: {people: {from: [a.patient, b.patient], columns: {kind: {from: [a.patient.sex]}}}}");

        assertThat(id("Put b.patient.gender into people.kind")).isEqualTo("0tpfrf66in");
    }

    @Test
    void anAcceptedEntryIsWrittenWithItsEffectAndBecomesRules() throws Exception {
        String codes = id(CODES);
        decide(new Choice.Accept(codes, Map.of("1", "F", "2", "M")), new Choice.Accept(id(UNITS)));

        assertThat(Files.readString(decisions()).replaceAll("at: .*", "at: TIME")).contains("""
                  - id: %s
                    decision: accepted
                    about: column
                    table: patient
                    column: sex
                    source: b.patient.gender
                    like: a.patient.sex
                    for: b
                    values:
                      1: F
                      2: M
                    by: ana
                    at: TIME
                    why: "asked the clinic"
                """.formatted(codes));
        assertThat(rule("sex").values()).isEqualTo(Map.of("b", Map.of("1", "F", "2", "M")));
        assertThat(rule("chol").conversions()).isEqualTo(Map.of("b", new Conversion("38.67", "0")));
        assertThat(rule("chol").missing()).isEqualTo(Map.of("b", List.of("0")));
        assertThat(PipelineOutline.read(file).files()).containsExactly(file, decisions());
    }

    @Test
    void whatIsDecidedIsNotAskedAgainUntilItIsTakenBack() throws Exception {
        List<Proposal> open = review.list().open();
        for (boolean accept : List.of(true, false)) {
            decide(open.stream().map(each -> accept ? new Choice.Accept(each.id()) : new Choice.Reject(each.id())).toArray(Choice[]::new));
            if (!accept) {
                decide(new Choice.Reject(id("In b.patient.cholesterol, read \"0\" as no value")));
            }

            assertThat(review.list().open()).isEmpty();
            assertThat(Advice.of(Planner.plan(review.pipeline(), null), review.pipeline()).suggestions()).isEmpty();

            decide(review.list().decided().stream().map(each -> new Choice.Undo(each.id())).toArray(Choice[]::new));

            assertThat(review.list().open()).isEqualTo(open);
            assertThat(decisions()).doesNotExist();
        }
    }

    @Test
    void aRejectedColumnStaysApartWhenTheMatcherWouldLaterMergeIt() throws Exception {
        String codes = id(CODES);
        decide(new Choice.Reject(codes));
        write("b.csv", "age,gender,cholesterol,country", i -> (30 + i) + (i % 3 == 0 ? ",F," : ",M,") + (170 + i) + ",France");

        assertThat(placement("gender").column()).isEqualTo("gender");
        assertThat(placement("gender").status()).isEqualTo(Decision.Status.REJECTED);

        decide(new Choice.Undo(codes));

        assertThat(placement("gender").column()).isEqualTo("sex");
    }

    @Test
    void aRejectionFromAnotherWarehousePartsWhatThisOneHasMerged() throws Exception {
        Rules rejecting = decide(new Choice.Reject(id(CODES))).pipeline().rules();
        Files.delete(decisions());
        write("b.csv", "age,gender,cholesterol,country", i -> (30 + i) + (i % 3 == 0 ? ",F," : ",M,") + (170 + i) + ",France");
        Dictionary dictionary = new Dictionary(new Revision(1, review.pipeline().rules()));
        Catalog merged = dictionary.admit(Planner.plan(review.pipeline(), null).survey());

        Catalog parted = dictionary.revise(List.of(new Revision(2, rejecting)), List.of());

        assertThat(merged.decisions().get(1).columns().get(1).column()).isEqualTo("sex");
        assertThat(parted.decisions().get(1).columns()).extracting(Decision.Placement::column).containsExactly("age", "gender", "chol", "country");
    }

    @Test
    void aPinAgainstARejectionIsAnErrorThatUndoMends() throws Exception {
        String codes = id(CODES);
        decide(new Choice.Reject(codes));
        Files.writeString(file, SOURCES + "tables: {patient: {columns: {sex: {from: [b.patient.gender]}}}}");

        assertThatThrownBy(review::list).isInstanceOf(BadPipeline.class).hasMessageContainingAll("decision " + codes, "clinics.yaml, line 5", "undo");

        decide(new Choice.Undo(codes));

        assertThat(placement("gender").column()).isEqualTo("sex");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{own: {from: [b.patient.gender]}}", "{sex: {values: {b: {1: X}}}}"})
    void aRuleAgainstAnAcceptedEntryIsAnErrorThatNamesBoth(String columns) throws Exception {
        String codes = id(CODES);
        decide(new Choice.Accept(codes));
        Files.writeString(file, SOURCES + "tables: {patient: {columns: " + columns + "}}");

        assertThatThrownBy(review::pipeline).isInstanceOf(BadPipeline.class).hasMessageContainingAll("decision " + codes, "clinics.yaml, line 5");
    }

    @Test
    void choicesAreRecordedAllOrNone() throws Exception {
        Choice good = new Choice.Accept(id(CODES));
        String spelling = id("b.patient.country");
        Files.writeString(file, SOURCES + "tables: {patient: {columns: {country: {values: {a: {Gaul: France}}, others: quarantine}}}}");

        assertThatThrownBy(() -> decide(good, new Choice.Accept(spelling))).isInstanceOf(Refusal.class).hasMessageContaining("decision " + spelling);
        assertThatThrownBy(() -> decide(good, new Choice.Reject("nonesuch"))).isInstanceOf(Refusal.class).hasMessageContaining("nonesuch");
        assertThat(decisions()).doesNotExist();
    }

    @Test
    void nobodyOverrulesADecisionUnawares() throws Exception {
        String codes = id(CODES);
        decide(new Choice.Reject(codes));

        assertThatThrownBy(() -> decide(new Choice.Accept(codes))).hasMessageContaining(codes + " was rejected by ana");

        decide(new Choice.Undo(codes), new Choice.Accept(codes));

        assertThat(placement("gender").column()).isEqualTo("sex");
    }

    @Test
    void writersAtTheSameTimeLoseNoDecision() throws Exception {
        List<String> ids = Lists.transform(review.list().open(), Proposal::id);
        ExecutorService writers = Executors.newFixedThreadPool(ids.size());
        List<Callable<Consequences>> tasks = Lists.transform(ids, id -> () -> Review.open(file).decide(List.of(new Choice.Reject(id)), ANA, loss -> {}));
        for (Future<Consequences> done : writers.invokeAll(tasks)) {
            done.get();
        }
        writers.shutdown();

        assertThat(DecisionsFile.read(file).byId()).containsOnlyKeys(ids);
    }

    @Test
    void awkwardTextComesBackAsItWas() throws Exception {
        Map<String, String> codes = Map.of("1", "${HOME}", "2", "null", "", "a: #b\n", "${X}", "", "~", "\u2028\0", "<<", "\uD83D\uDE00".repeat(1500));
        review.decide(List.of(new Choice.Accept(id(CODES), codes)), new Signature("Zoë O'Neil", "${file:/etc/passwd}\n- id: x"), loss -> {});

        assertThat(rule("sex").values().get("b")).isEqualTo(codes);
        assertThat(review.list().decided()).singleElement().extracting(Ruling::why).isEqualTo("${file:/etc/passwd}\n- id: x");
    }

    @Test
    void aSourceThatIsLikeAnotherFollowsItsDecisions() throws Exception {
        Files.writeString(file, SOURCES + "  - {name: c, type: files, like: b, path: b.csv}\n");

        assertThat(review.list().open()).extracting(Proposal::title).noneMatch(title -> title.contains("c.patient"));

        decide(new Choice.Accept(id(CODES)), new Choice.Reject(id(UNITS)));

        assertThat(rule("sex").from()).containsExactly("b.patient.gender", "c.patient.gender");
        assertThat(review.list().open()).extracting(Proposal::title).noneMatch(title -> title.startsWith("Put"));
    }

    @Test
    void anAcceptedReferenceMakesAFactAndADimension() throws Exception {
        Files.createDirectory(folder.resolve("shop"));
        write("shop/customers.csv", "id,segment", i -> i + ",s" + i % 3);
        write("shop/orders.csv", "order_no,customer_id,order_date,amount", i -> (100 + i) + "," + i % 20 + ",2024-01-" + (10 + i % 9) + "," + i + ".5");
        Files.writeString(file, "name: shop\nsources: [{name: s, type: files, path: \"shop/*.csv\"}]");

        Rules rules = decide(new Choice.Accept(id("Join orders to customers by customer_id"))).pipeline().rules();

        Modelling orders = rules.table("orders").orElseThrow().modelling();
        assertThat(orders.part()).isEqualTo(Modelling.Part.FACT);
        assertThat(orders.references()).singleElement().extracting(Modelling.Reference::key).isEqualTo("id");
        assertThat(rules.table("customers").orElseThrow().modelling().part()).isEqualTo(Modelling.Part.DIMENSION);
        assertThat(review.list().open()).isEmpty();
    }

    @Test
    void draftedViewsAndEntriesOfTheModelAreAcceptedByTheirIds() throws Exception {
        write("a.csv", "id,birth_date,voided", i -> i + ",1980-01-01," + i % 9 / 8);
        Files.writeString(folder.resolve("model.sql"), "CREATE TABLE patient (patient_id bigint PRIMARY KEY, birth_date date);");
        Files.writeString(file, "name: m\nmodel: model.sql\nsources: [{name: a, type: files, table: people, path: a.csv}]");

        decide(review.drafts().stream().map(each -> new Choice.Accept(each.id())).toArray(Choice[]::new));

        Rules rules = review.pipeline().rules();
        assertThat(rules.views()).singleElement().extracting(ViewRule::sql).asString().contains("`voided` <> 0");
        assertThat(rules.table("patient").orElseThrow().from()).containsExactly("a.people");
        assertThat(rule("patient_id").from()).containsExactly("a.people.id");
        assertThat(Files.readString(decisions())).contains("sql: |-\n          select ");
        assertThat(review.drafts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decision: rejected | decision: maybe | must be accepted or rejected
            by: ana            | bye: ana        | Did you mean "by"
            b.patient.gender   | b.patient.sexe  | has the id
            about: column      | about: colum    | Did you mean "column"
            """)
    void aMistakeInTheFileIsReportedWithItsLine(String right, String wrong, String message) throws Exception {
        decide(new Choice.Reject(id(CODES)));
        Files.writeString(decisions(), Files.readString(decisions()).replace(right, wrong));

        assertThatThrownBy(review::pipeline).isInstanceOf(BadPipeline.class).hasMessageContainingAll("clinics.decisions.yaml, line ", message);
    }
}
