package dev.tributary.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.status.Health;
import dev.tributary.state.change.TableId;
import dev.tributary.state.change.Vitals;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class HealthTextTest {
    private static String text(boolean running, Health.OfSource... sources) {
        StringWriter out = new StringWriter();
        HealthText.print(
                "health",
                running,
                new Health(
                        new Health.Commit(12, 1500, 1.25, 0.04),
                        List.of(sources),
                        2,
                        List.of("a", "b"),
                        List.of(),
                        List.of(),
                        List.of()),
                new PrintWriter(out));
        return out.toString().replaceAll(" +", " ");
    }

    private static Health.OfSource scanning(String scope, long rows, long estimate, double age) {
        return new Health.OfSource(
                "north",
                null,
                age,
                200.0,
                2_500_000L,
                false,
                0,
                new Vitals.Scanning(new TableId("north", "visits"), scope, rows, estimate, 3));
    }

    @Test
    void aScanShowsItsShareUntilItOvertakesTheEstimate() {
        assertThat(text(
                        true,
                        scanning("", 120_000, 1_000_000, 1),
                        scanning("", 1_200, 1_000, 1),
                        scanning("drops/may.csv", 7, 0, 45)))
                .contains("Pipeline health is running. Batch 12 was committed 1.3 s ago, in 40 ms, with 1,500 changes.")
                .contains(
                        "north | - | 3 min | 2.5 MB | scanning visits: 120,000 of about 1,000,000 rows (12%), then 3 more\n")
                .contains("scanning visits: 1,200 rows, then 3 more\n")
                .contains("scanning drops/may.csv: 7 rows, then 3 more, as of 45.0 s ago\n");
    }

    @Test
    void changesThatWaitForACommitOfTheirSourceAreCounted() {
        assertThat(text(true, new Health.OfSource("north", 9.0, 1.0, 0.5, null, true, 2_000_000, null)))
                .contains("following; 2,000,000 changes await its commit\n");
    }

    @Test
    void aStoppedJobShowsNeitherLagNorAScan() {
        assertThat(text(false, scanning("", 5, 10, 9000)))
                .startsWith("Pipeline health is not running.")
                .contains("north | - | - | 2.5 MB | stopped 2.5 h ago; its log has been growing since\n");
    }
}
