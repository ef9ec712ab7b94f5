package dev.tributary.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class DemoIT {
    private static final Pattern SUGGESTION = Pattern.compile("(?m)^  tributary sql (\\S+) '(.*)'$");

    @Test
    void theDemoMergesThreeHospitalsExplainsItAndSuggestsQueriesThatWork(@TempDir Path folder) {
        Invocation demo = Invocation.of("demo", "--once", "--dir", folder);

        assertThat(demo.status()).as(demo.err()).isZero();
        assertThat(demo.err()).contains("web UI is at http://127.0.0.1:", "Caught up");
        assertThat(demo.out())
                .startsWith("7 source tables become 3 warehouse tables.")
                .containsPattern("checkup_id +checkup_id +exam_id +Checkup No ")
                .containsPattern("checkup_date +checkup_date +exam_date +Checkup Date ")
                .containsPattern("sex +sex +gender\\? +Sex ")
                .contains("1 column kept apart")
                .containsPattern(
                        "north.patients +\\| +\\d{3}\nsouth.person +\\| +\\d{3}\nwest.Admissions +\\| +\\d{3}\n")
                .containsPattern("_cluster .*\n.*\n( +[012] \\|.*\n){3}\\(3 rows\\)")
                .containsPattern("cholesterol +\\| +\\d{3} +\\| +2[01]\\d\nglucose +\\| +\\d{3} +\\| +1[12]\\d\n")
                .containsOnlyOnce("Note:")
                .doesNotContain("\n\n\n");
        assertThat(SUGGESTION
                        .matcher(demo.out())
                        .results()
                        .map(found -> Invocation.of("sql", found.group(1), found.group(2))
                                .out()))
                .satisfiesExactly(
                        patients -> assertThat(patients).contains("birth_date", "(3 rows)"),
                        rollup -> assertThat(rollup).containsPattern("Oakridge +\\| +\\d{3} +\\| +1\\d\\d "),
                        history -> assertThat(history).contains("_valid_to", "(8 rows)"),
                        core -> assertThat(core).contains("_cluster", "(5 rows)"),
                        dictionary -> assertThat(dictionary).contains("both mean birth date", "proposed"),
                        quarantine -> assertThat(quarantine).contains("Walsh", "has 7 fields", "(1 row)"));
    }
}
