package dev.tributary.operators.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.jobs.fixture.Rulebook;
import dev.tributary.jobs.pipeline.Masking;
import dev.tributary.jobs.pipeline.PipelineFile;
import dev.tributary.jobs.plan.Plan;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaskedConnectorTest {
    @TempDir
    Path folder;

    @Test
    void noDefaultMethodStandsInForAMaskedSourcesOwn() {
        assertThat(MaskedConnector.class.getMethods())
                .isNotEmpty()
                .noneMatch(method -> method.getDeclaringClass() == Connector.class);
    }

    @Test
    void aPlanQuotesNoValueAndSavesNoSecret() throws Exception {
        Plan plan = new Rulebook(folder, "name,ssn\na,111\nb,222\nc,333\nd,4\"secret\n")
                .plan(", mask: {t.ssn: hash}", "{}");
        assertThat(plan.findings()).singleElement().asString().contains("Column \"ssn\"", "(withheld) on line 5");
        assertThat(Json.write(plan)).doesNotContain("secret", "\"111\"");
        assertThat(folder.resolve(".tributary")).doesNotExist();

        Plan unread = new Rulebook(folder, "name,born\na,01/02/1999\n").plan(", mask: {t.born: exclude}", "{}");
        assertThat(Finding.unreadAmong(unread.findings()))
                .singleElement()
                .asString()
                .contains("Set dates")
                .doesNotContain("1999");
    }

    @Test
    void clearValuesBesideHashesAreNoted() throws Exception {
        Files.writeString(folder.resolve("u.csv"), "code,ssn\nb,2\n");
        assertThat(new Rulebook(folder, "name,ssn\na,1\n")
                        .plan(", mask: {t.ssn: hash}", "{from: [s.t, s.u], columns: {ssn: {from: [s.t.ssn, s.u.ssn]}}}")
                        .findings())
                .singleElement()
                .asString()
                .contains("t.ssn holds hashes, but s.u.ssn");
    }

    @Test
    void aMaskOfNoColumnIsRefusedWithItsLine() {
        assertThatThrownBy(() -> new Rulebook(folder, "name,ssn\na,1\n").plan(", mask: {t.snn: hash}", "{}"))
                .isInstanceOf(BadPipeline.class)
                .hasMessageContaining("line 2")
                .hasMessageContaining("no column t.snn");
    }

    @Test
    void aShiftOrAPrefixWithoutItsArgumentIsRefusedWithItsLine() {
        Map.of("shift", "{shift: COLUMN}", "{prefix: 0}", "a whole number from 1", "{shift: nme}", "has no nme")
                .forEach((mask, remedy) -> assertThatThrownBy(() -> new Rulebook(folder, "name,born\na,2020-01-01\n")
                                .plan(", mask: {t.born: " + mask + "}", "{}"))
                        .hasMessageContainingAll("line 2", remedy));
    }

    @Test
    void aSecretFromTheEnvironmentMustBeLongAndAFilesNameCannotBeMasked() throws IOException {
        Path file = Files.writeString(
                folder.resolve("p.yaml"),
                "name: p\nsources: [{name: s, type: files, path: '{day}.csv', table: t, mask: {t.a: hash}}]");
        Map<String, String> secret = Map.of(Masking.VARIABLE, "sixteen or more characters");
        assertThat(PipelineFile.read(file, secret).rules())
                .isEqualTo(PipelineFile.read(file, secret).rules())
                .asString()
                .doesNotContain("sixteen");
        assertThatThrownBy(() -> PipelineFile.read(file, Map.of(Masking.VARIABLE, "short")))
                .hasMessageContaining("could be guessed");
        Files.writeString(file, Files.readString(file).replace("t.a", "t.day"));
        assertThatThrownBy(() -> PipelineFile.read(file, secret)).hasMessageContaining("comes from the names of files");
    }
}
