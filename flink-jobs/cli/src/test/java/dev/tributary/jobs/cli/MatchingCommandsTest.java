package dev.tributary.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.Guesses;
import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.pipeline.PipelineFile;
import dev.tributary.jobs.plan.PlanReport;
import dev.tributary.jobs.plan.PlanText;
import dev.tributary.jobs.plan.Planner;
import dev.tributary.operators.match.TableMatch;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code plan} and {@code match}, on files. */
class MatchingCommandsTest {
    private static final String SOURCES = """
            name: clinics
            sources:
              - {name: north, type: files, path: patients.csv, quiet: 0s}
              - {name: south, type: files, path: person.csv, quiet: 0s}
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        write(
                "patients.csv",
                "Sex,Cholesterol,Heart Rate,seen",
                i -> (i % 2 == 0 ? "M," : "F,") + (150 + i) + "," + (55 + i % 40) + ",2025-01-01T10:00:00Z");
        write(
                "person.csv",
                "pulse,chol,gender: code,ward,seen",
                i -> (56 + i % 41) + "," + (152 + i) + "," + (1 + i % 2) + ",Ward " + i + ",2025-01-01 10:00:00");
    }

    private void write(String name, String header, IntFunction<String> row) throws IOException {
        Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, 100).mapToObj(row))
                        .toList());
    }

    private Invocation plan(String rules, Object... options) throws IOException {
        Path file = Files.writeString(folder.resolve("clinics.yaml"), SOURCES + rules);
        return Invocation.of(
                Stream.concat(Stream.of("plan", file), Stream.of(options)).toArray());
    }

    @Test
    void planExplainsEachDecisionAndWritesNothing() throws IOException {
        Invocation plan = plan("");

        assertThat(plan.status()).as(plan.err()).isZero();
        assertThat(plan.out())
                .startsWith("2 source tables become 1 warehouse table.")
                .containsPattern("MVRS 0.\\d\\d  FRS 0.\\d\\d  RS 0.\\d\\d  ToR 0.\\d\\d  DCOM 0.\\d\\d  FCOM 0.\\d\\d")
                .containsPattern("pulse +-> heart_rate +accepted 0.\\d\\d: both mean heart rate")
                .containsPattern("gender: code +-> gender_code +bigint, proposed for sex .*1/2 against F/M")
                .containsPattern("ward +-> ward +text, new");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("patients.csv", "person.csv", "clinics.yaml");
    }

    @Test
    void aGuessTakesEffectOnlyOnceItIsUncommented() throws IOException {
        String printed = plan("").out();
        String block = printed.substring(printed.indexOf("\ntables:"));
        Invocation pasted = plan(block);
        Invocation pinned = plan(Guesses.taken(block));

        assertThat(pasted.out()).as(pasted.err()).isEqualTo(printed);
        assertThat(printed)
                .contains(
                        "south.person.seen may be patients.seen",
                        "set timezone on source south",
                        "Check which code is which");
        assertThat(pinned.out())
                .as(pinned.err())
                .containsPattern("gender: code +-> sex +text, pinned")
                .containsOnlyOnce(", proposed for")
                .doesNotContain("\ntables:");
    }

    @Test
    void theBlockMergesTablesOfOneSubjectAndPinsTheirColumns() throws IOException {
        write(
                "patients.csv",
                "id,sex,smoker,ward,bed,diet,tariff",
                i -> i + (i % 2 == 0 ? ",M,Y" : ",F,N") + ",East,B2,vegan,T1");
        write(
                "patient_data.csv",
                "id,sex,non_smoker,colour,badge,shoe,team",
                i -> i + (i % 3 == 0 ? ",M,Y" : ",F,N") + ",red,2020-01-01,41.5,owls");
        Path file = Files.writeString(folder.resolve("unlike.yaml"), SOURCES.replace("person", "patient_data"));
        String printed = Invocation.of("plan", file).out();
        Files.writeString(file, Files.readString(file) + printed.substring(printed.indexOf("\ntables:")));

        assertThat(printed)
                .startsWith("2 source tables become 2 warehouse tables.")
                .contains("\n    from: [north.patients, south.patient_data]\n");
        assertThat(Invocation.of("plan", file).out())
                .startsWith("2 source tables become 1 warehouse table.")
                .containsPattern("non_smoker +-> smoker +\\w+, pinned");
    }

    @Test
    void aPinThatMixesZonedAndZonelessTimesGetsANote() throws IOException {
        assertThat(plan("tables: {patients: {columns: {seen: {from: [south.person.seen]}}}}")
                        .out())
                .contains("patients.seen gets times without a zone", "Set timezone on source south");
    }

    @Test
    void learnedTermsAreExportedAsSkosThatAnotherPipelineCanUse() throws IOException {
        write(
                "person.csv",
                "pulse,Blut Fett,gender",
                i -> (56 + i % 41) + "," + (152 + i) + "," + (i % 2 == 0 ? "M" : "F"));
        assertThat(plan("").out()).containsPattern("Blut Fett +-> blut_fett");

        plan(
                "tables: {patients: {from: [north.patients, south.person], columns: {cholesterol: {from: [south.person.Blut Fett]}}}}");
        Files.writeString(
                folder.resolve("learned.ttl"),
                Invocation.of("terms", folder.resolve("clinics.yaml")).out());

        assertThat(plan("ontology: learned.ttl").out()).containsPattern("Blut Fett +-> cholesterol +accepted");
    }

    @Test
    void aPersonalColumnIsPointedOutUntilItHasAMask() throws IOException {
        write("person.csv", "pulse,SSN", i -> "60,123-45-" + (1000 + i));
        Path masked = Files.writeString(
                folder.resolve("masked.yaml"), SOURCES.replace("person.csv", "person.csv, mask: {person.ssn: hash}"));

        assertThat(plan("").out())
                .contains("south.person.SSN may identify a person")
                .doesNotContain("123-45");
        assertThat(Invocation.of("plan", masked).out()).contains("SSN").doesNotContain("may identify");
    }

    @Test
    void matchKeepsTheSpacesAroundAHeadersName() throws IOException {
        write("person.csv", "pulse ,chol", i -> (56 + i % 41) + "," + (152 + i));

        assertThat(Invocation.of("match", folder.resolve("person.csv"), folder.resolve("patients.csv"))
                        .out())
                .contains("\"source\":\"pulse \"");
    }

    @Test
    void planAsJsonHoldsTheDecisionsAndNoSampledValue() throws IOException {
        String json = plan("", "--json").out();
        PlanReport.Table table = Json.read(json, PlanReport.class).tables().get(0);

        assertThat(table.columns()).contains(new PlanReport.Column("cholesterol", "bigint", false));
        assertThat(table.sources())
                .extracting(PlanReport.Source::table)
                .containsExactly("north.patients", "south.person");
        assertThat(table.sources().get(1).columns())
                .extracting(Decision.Placement::column)
                .startsWith("heart_rate", "cholesterol");
        assertThat(table.sources().get(1).decision()).isEqualTo("merge");
        assertThat(table.sources().get(1).unmatched()).containsExactly("ward");
        assertThat(Json.read(json, PlanReport.class).proposals())
                .extracting(proposal -> ((ColumnMerge) proposal.subject()).source())
                .containsExactly("south.person.seen", "south.person.gender: code");
        assertThat(json).doesNotContain("Ward 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {people: {from: [south.persons]}}                                       | Did you mean "south.person"
            {person: {reduce: {}}}                                                  | south.person goes to "patients"
            {patients: {columns: {sex: {from: [south.person.puls]}}}}               | Did you mean "south.person.pulse"
            {patients: {columns: {cholesterl: {type: integer}}}}                    | Did you mean "cholesterol"
            {patients: {columns: {ward: {missing: {north: [x]}}}}}                  | No column of source north goes to patients.ward
            {patients: {columns: {x: {from: [south.person.chol, south.person.pulse]}}}} | cannot share a column
            {patients: {columns: {seen: {scale: {north: 2}}}}}                      | Only numbers take
            {patients: {columns: {cholesterol: {scale: {north: 1/0}}}}}             | a fraction such as 5/9
            """)
    void aRuleThatWouldDoNothingIsRefusedWithItsLine(String tables, String message) throws IOException {
        Invocation plan = plan("tables: " + tables);

        assertThat(plan.status()).isEqualTo(2);
        assertThat(plan.err()).contains("line 5", message);
    }

    @Test
    void theSummaryOfARunSetsMergedTablesSideBySide() throws Exception {
        Path file = Files.writeString(folder.resolve("clinics.yaml"), SOURCES);

        assertThat(PlanText.summary(Planner.plan(PipelineFile.read(file), null)))
                .containsPattern("patients = north.patients \\+ south.person \\(MVRS 0.\\d\\d\\)")
                .contains("  heart_rate   Heart Rate   pulse          both mean heart rate\n")
                .contains("2 columns kept apart")
                .doesNotEndWith("\n");
    }

    @Test
    void controlCharactersInAHeaderDoNotReachTheTerminal() throws IOException {
        write("person.csv", "pulse,chol,\u001b[2Jward", i -> "60,200,A");

        assertThat(plan("").out()).contains("[2Jward").doesNotContain("\u001b");
    }

    @Test
    void matchPrintsTheScoresAndPairsUnderTheHeadersOwnNames() throws IOException {
        Invocation match = Invocation.of("match", folder.resolve("person.csv"), folder.resolve("patients.csv"));
        TableMatch read = Json.read(match.out(), TableMatch.class);

        assertThat(match.out())
                .contains(
                        "\"mvrs\":",
                        "\"frs\":",
                        "\"rs\":",
                        "\"tor\":",
                        "\"dcom\":",
                        "\"fcom\":",
                        "\"decision\":\"merge\"");
        assertThat(read.pairs())
                .extracting(pair -> pair.source() + " > " + pair.target() + " " + pair.status())
                .containsExactly(
                        "pulse > Heart Rate accepted",
                        "chol > Cholesterol accepted",
                        "gender: code > Sex proposed",
                        "seen > seen proposed");
    }

    @Test
    void matchPairsTwoSchemasByTheirDescriptions() throws IOException {
        Path shop = Files.writeString(folder.resolve("shop.csv"), "t1.id,t1.zz,stock.id,stock.qty\n");
        Path model = Files.writeString(folder.resolve("model.csv"), "van.id,van.payload,van.plate,item.quantity\n");
        Path described = Files.writeString(folder.resolve("described.csv"), """
                column,type,description
                t1,,The vans that deliver
                t1.zz,"DECIMAL(6,1)",The heaviest payload that the van may carry
                """);

        TableMatch read = Json.read(
                Invocation.of("match", shop, model, "--source-descriptions", described, "--candidates", "1")
                        .out(),
                TableMatch.class);

        assertThat(read.candidates().get("t1.zz"))
                .extracting(TableMatch.Choice::target)
                .containsExactly("van.payload");
        assertThat(read.pairs())
                .extracting(pair -> pair.source() + " > " + pair.target() + " " + pair.status())
                .contains("t1.id > van.id proposed", "t1.zz > van.payload proposed");
        assertThat(Invocation.of("match", shop, model, "--target-descriptions", described)
                        .err())
                .contains("described.csv describes no column of");
        assertThat(Invocation.of("match", shop, model, "--target-descriptions", shop)
                        .err())
                .contains("its header must have \"column\" and \"description\"");
    }

    @Test
    void matchNamesAFileThatItCannotRead() {
        Invocation match = Invocation.of("match", folder.resolve("absent.csv"), folder.resolve("patients.csv"));

        assertThat(match.status()).isEqualTo(1);
        assertThat(match.err()).contains("absent.csv").doesNotContain("Exception");
    }
}
