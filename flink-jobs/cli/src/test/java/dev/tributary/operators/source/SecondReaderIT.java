package dev.tributary.operators.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import dev.tributary.jobs.pipeline.Connectors;
import dev.tributary.jobs.pipeline.PipelineFile;
import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.state.change.Change;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Files and polled tables are one chunk each, which any of a source's readers can take. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class SecondReaderIT {
    private final TestWorker worker = new TestWorker(0);

    @TempDir
    Path folder;

    private Capture<?> capture(String keys) throws IOException {
        Path file = Files.writeString(folder.resolve("p.yaml"), "name: p\nsources: [{name: db, " + keys + "}]");
        return Connectors.of(PipelineFile.read(file)).get(0).capture(new Start("p", new UUID(0, 0), 1, Set.of()));
    }

    private static List<String> scanned(List<Change> changes) {
        return changes.stream()
                .filter(Change.ScanEnd.class::isInstance)
                .map(change -> ((Change.ScanEnd) change).table().name() + ((Change.ScanEnd) change).scope())
                .toList();
    }

    @Test
    void theLogIsFollowedWhileAnotherReaderHasALargePolledTable() throws Exception {
        TestDatabase source = TestDatabase.create(
                "CREATE TABLE logged (id integer PRIMARY KEY); CREATE TABLE polled AS SELECT generate_series(1, 100000) n; ANALYZE");
        try (TestCapture feed = new TestCapture(capture("type: postgres, " + source.yaml()), null).with(worker)) {
            feed.until(change -> !worker.assigned.isEmpty() && change instanceof Change.ScanStart);
            source.execute("INSERT INTO logged VALUES (7)");
            List<Change> meanwhile = feed.until(change -> change instanceof Change.Upsert row && row.chunkOf() == 0);
            assertThat(feed.describe(meanwhile)).containsOnly("7 {id:7}");
            assertThat(meanwhile).doesNotContain(new Change.Consistency("db", true));

            worker.permits.release(Integer.MAX_VALUE);
            assertThat(feed.answer(1))
                    .filteredOn(change ->
                            change instanceof Change.Upsert row && row.key().repeatable())
                    .hasSize(100_000);
        } finally {
            source.dropSlots();
        }
    }

    @Test
    void aTableThatFailsAnotherReaderGetsItsNoticeAndHoldsNothingBack() throws Exception {
        TestDatabase source = TestDatabase.create(
                "CREATE TABLE a AS SELECT 1 n; CREATE VIEW a_ratio AS SELECT 1 / n AS r FROM a; CREATE TABLE b AS SELECT 2 n");
        try (TestCapture feed =
                new TestCapture(capture("type: jdbc, tables: [a_ratio, b], " + source.yaml()), null).with(worker)) {
            assertThat(scanned(feed.until(Change.ScanEnd.class::isInstance))).containsExactly("b");
            source.execute("UPDATE a SET n = 0");
            worker.permits.release(Integer.MAX_VALUE);

            assertThat(feed.until(new Change.Consistency("db", true)::equals))
                    .filteredOn(Change.OfRow.class::isInstance)
                    .singleElement()
                    .satisfies(notice ->
                            assertThat(((Change.Rejected) notice).reason()).contains("division by zero"));
        }
    }

    @Test
    void aRestartReadsOnlyTheFileThatAnotherReaderHadNotFinished() throws Exception {
        Files.writeString(folder.resolve("a.csv"), "day,n\n01/02/2024,1\n");
        Files.writeString(folder.resolve("b.csv"), "day,n\n13/02/2024,2\n");
        Capture<?> capture = capture("type: files, path: '*.csv', table: t, quiet: 1ms");
        String position;
        try (TestCapture feed = new TestCapture(capture, null).with(worker)) {
            assertThat(scanned(feed.until(Change.ScanEnd.class::isInstance))).containsExactly("tb.csv");
            position = feed.position();
        }

        TestWorker next = new TestWorker(Integer.MAX_VALUE);
        try (TestCapture feed = new TestCapture(capture, position).with(next)) {
            List<Change> sent = feed.answer(1);
            assertThat(scanned(sent)).containsExactly("ta.csv");
            // Its order of day and month is known only from the other file.
            assertThat(feed.describe(sent)).containsExactly("any {day:01/02/2024,n:1}");
            assertThat(next.assigned).hasSize(1);
        }
    }

    @Test
    void filesThatSeveralReadersShareKeepTheirEqualRowsThroughARescan() throws Exception {
        TestPipeline pipeline = new TestPipeline(folder)
                .source("name: lab, type: files, path: 'in/*.csv', table: reading, mask: {reading.who: hash}")
                .parallelism(3);
        Files.createDirectory(folder.resolve("in"));
        for (int rows : List.of(12_000, 9_000)) {
            String lines = IntStream.range(0, rows)
                    .mapToObj(i -> "p" + i % 3000 + ",1\n")
                    .collect(joining());
            for (int file = 0; file < 8; file++) {
                Files.writeString(folder.resolve("in/" + file + ".csv"), "who,n\n" + lines);
            }
            pipeline.runOnce();
            assertThat(pipeline.warehouse.column("SELECT (count(*), count(DISTINCT who)) FROM reading GROUP BY _file"))
                    .isEqualTo(Collections.nCopies(8, "(" + rows + ",3000)"));
        }
    }
}
