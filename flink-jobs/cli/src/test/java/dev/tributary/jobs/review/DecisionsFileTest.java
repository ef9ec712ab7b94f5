package dev.tributary.jobs.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.tributary.jobs.decision.DecisionsFile;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.pipeline.PipelineFile;
import dev.tributary.jobs.pipeline.PipelineOutline;
import dev.tributary.jobs.plan.Proposal;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.state.rule.Conversion;
import dev.tributary.state.rule.Rules;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How decisions are written, read back and held against the pipeline file. */
class DecisionsFileTest extends TwoClinics {

    @Test
    void anAcceptedEntryIsWrittenWithItsEffectAndBecomesRules() throws Exception {
        String codes = id(CODES);
        decide(new Choice.Accept(codes, Map.of("1", "F", "2", "M")), new Choice.Accept(id(UNITS)));

        assertThat(Files.readString(decisions()).replaceAll("at: .*", "at: TIME"))
                .contains("""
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
    }

    @Test
    void aPinAgainstARejectionIsAnErrorThatUndoMends() throws Exception {
        String codes = id(CODES);
        decide(new Choice.Reject(codes));
        Files.writeString(file, SOURCES + "tables: {patient: {columns: {sex: {from: [b.patient.gender]}}}}");

        assertThatThrownBy(review::list)
                .isInstanceOf(BadPipeline.class)
                .hasMessageContainingAll("decision " + codes, "clinics.yaml, line 5", "undo");

        decide(new Choice.Undo(codes));

        assertThat(placement("gender").column()).isEqualTo("sex");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{own: {from: [b.patient.gender]}}", "{sex: {values: {b: {1: X}}}}"})
    void aRuleAgainstAnAcceptedEntryIsAnErrorThatNamesBoth(String columns) throws Exception {
        String codes = id(CODES);
        decide(new Choice.Accept(codes));
        Files.writeString(file, SOURCES + "tables: {patient: {columns: " + columns + "}}");

        assertThatThrownBy(review::pipeline)
                .isInstanceOf(BadPipeline.class)
                .hasMessageContainingAll("decision " + codes, "clinics.yaml, line 5");
    }

    @Test
    void writersAtTheSameTimeLoseNoDecision() throws Exception {
        List<String> ids = Lists.transform(review.list().open(), Proposal::id);
        ExecutorService writers = Executors.newFixedThreadPool(ids.size());
        List<Callable<Consequences>> tasks = Lists.transform(
                ids, id -> () -> Review.open(file).decide(List.of(new Choice.Reject(id)), ANA, loss -> {}));
        for (Future<Consequences> done : writers.invokeAll(tasks)) {
            done.get();
        }
        writers.shutdown();

        assertThat(DecisionsFile.read(file).byId()).containsOnlyKeys(ids);
    }

    @Test
    void awkwardTextComesBackAsItWas() throws Exception {
        Map<String, String> codes = Map.of(
                "1",
                "${HOME}",
                "2",
                "null",
                "",
                "a: #b\n",
                "${X}",
                "",
                "~",
                "\u2028\0",
                "<<",
                "\uD83D\uDE00".repeat(1500));
        review.decide(
                List.of(new Choice.Accept(id(CODES), codes)),
                new Signature("Zoë O'Neil", "${file:/etc/passwd}\n- id: x"),
                loss -> {});

        assertThat(rule("sex").values().get("b")).isEqualTo(codes);
        assertThat(review.list().decided())
                .singleElement()
                .extracting(Ruling::why)
                .isEqualTo("${file:/etc/passwd}\n- id: x");
    }

    @Test
    void theDecisionsAreReadFromTheJarThatAClusterGets() throws Exception {
        Rules rules = decide(new Choice.Accept(id(CODES))).pipeline().rules();
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("job.jar"), Map.of("create", "true"))) {
            Files.createDirectories(jar.getPath(folder.toString()));
            for (Path each : PipelineOutline.read(file).files()) {
                Files.move(each, jar.getPath(each.toString()));
            }

            assertThat(PipelineFile.read(jar.getPath(file.toString())).rules()).isEqualTo(rules);
        }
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

        assertThatThrownBy(review::pipeline)
                .isInstanceOf(BadPipeline.class)
                .hasMessageContainingAll("clinics.decisions.yaml, line ", message);
    }
}
