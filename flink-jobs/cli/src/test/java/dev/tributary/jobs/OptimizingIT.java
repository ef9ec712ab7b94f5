package dev.tributary.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Storage by core and cluster, and the report, through the whole job. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class OptimizingIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String CORE =
            "{visit: {reduce: {always: [pounds]}, store: core, cluster: {k: 3}, layout: cluster}}";

    @TempDir
    Path folder;

    @Test
    void aStoredCoreIsVerifiedReportedRebuiltAndUndoneWithoutTheSource() throws Exception {
        TestDatabase source = TestDatabase.create(
                "CREATE TABLE visit (id integer PRIMARY KEY, age integer, kilos float8, pounds float8, glucose integer)",
                "INSERT INTO visit SELECT i, 20 + i % 3 * 25 + i % 7, 60 + i % 11, (60 + i % 11) * 2.2, 80 + i % 3 % 2 * 90 + i % 13 FROM generate_series(1, 3000) i",
                "CREATE TABLE \"" + MARKUP + "\" (id integer PRIMARY KEY, \"" + MARKUP + "\" text, amount text)",
                "INSERT INTO \"" + MARKUP + "\" VALUES (1, 'a', '1'), (2, 'b', '" + MARKUP + "')");
        String odd = ", odd: {from: ['db." + MARKUP + "'], columns: {amount: {type: integer}}}}";
        TestPipeline pipeline = new TestPipeline(folder).postgres("db", source).tables(CORE.replaceFirst("}$", odd));
        TestDatabase warehouse = pipeline.warehouse;
        String stored = "SELECT concat_ws(' ', count(kilos), count(pounds), count(_cluster)) FROM visit";
        pipeline.runOnce();
        assertThat(warehouse.value(stored)).isEqualTo("0 3000 3000");
        assertThat(warehouse.column("SELECT column_name || ' ' || predictors::text FROM tributary.dropped_column"))
                .containsExactly("kilos {pounds}");
        assertThat(warehouse.value("SELECT bytes_saved > 0 AND due_after IS NULL FROM tributary.storage"))
                .isEqualTo("t");
        assertThat(warehouse.column("SELECT description FROM tributary.cluster"))
                .anyMatch(words -> words.contains("high glucose (176)"));
        pipeline.verify();

        Path file = folder.resolve("report.html");
        assertThat(pipeline.command("report", "--values", "-o", file.toString()).err())
                .isEmpty();
        assertThat(Files.readString(file))
                .contains(
                        "high glucose (176)",
                        "store: core saved",
                        "Tabu search",
                        "3 of 4 columns",
                        "&lt;img src",
                        "<b>1</b> row in quarantine")
                .doesNotContain("<img", "<script", "http:", "https:", "NaN");
        assertThat(pipeline.command(
                                "report", "-o", folder.resolve("no/such.html").toString())
                        .err())
                .contains("a folder that exists");

        source.execute("UPDATE visit SET kilos = kilos + 0.5 WHERE id = 1", "DELETE FROM visit WHERE id = 2");
        assertThat(pipeline.command("run", "--once", "--rebuild").status()).isZero();
        assertThat(warehouse.value(stored)).isEqualTo("0 2999 2999");

        // The slot skips this change, so only a read of the source could bring it into the warehouse.
        List<String> rows = source.rows("visit", source.columnsOf("visit"));
        String publish = "ALTER PUBLICATION " + source.value("SELECT pubname FROM pg_publication") + " SET (publish = ";
        source.execute(
                publish + "'insert')", "UPDATE visit SET kilos = 0", publish + "'insert, update, delete, truncate')");
        pipeline.tables(CORE.replaceFirst("}$", odd).replace("store: core", "store: all"))
                .runOnce();
        assertThat(warehouse.rows("visit", source.columnsOf("visit"))).isEqualTo(rows);
        assertThat(warehouse.columnsOf("visit_core")).doesNotContain("kilos");

        assertThat(pipeline.tables(CORE.replace("pounds", "ponds"))
                        .command("plan")
                        .err())
                .contains("Did you mean \"pounds\"");
        assertThat(pipeline.tables(CORE.replace("store:", "columns: {age: {fill: mean}}, store:"))
                        .command("plan")
                        .err())
                .contains("\"fill\" needs every column");
    }
}
