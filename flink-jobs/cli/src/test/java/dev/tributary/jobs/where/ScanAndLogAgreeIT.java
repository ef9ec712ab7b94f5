package dev.tributary.jobs.where;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestMySql;
import dev.tributary.jobs.pipeline.Connectors;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.jobs.pipeline.PipelineFile;
import dev.tributary.operators.filter.Pushdown;
import dev.tributary.operators.source.Connector;
import dev.tributary.operators.source.FilteredConnector;
import dev.tributary.operators.source.SourceKeys;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.operators.source.TestCapture;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.TableId;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each table has a random condition, and gets random changes. {@code -Dtributary.seed} and {@code -Dtributary.conditions}
 * choose them.
 */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class ScanAndLogAgreeIT {
    private static final long SEED = Long.getLong("tributary.seed", 1);
    private static final int TABLES = Integer.getInteger("tributary.conditions", 25);
    private static final int CHANGES = 40;

    @TempDir
    Path folder;

    @Test
    void inPostgres() throws Exception {
        TestDatabase source = TestDatabase.create(
                "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
        agree("postgres", source.yaml(), sql -> source.execute("SET timezone = 'UTC'", sql));
        source.dropSlots();
    }

    @Test
    void inMySql() throws Exception {
        TestMySql source = TestMySql.create();
        agree("mysql", source.yaml(), sql -> source.execute("SET sql_mode = '', time_zone = '+00:00'", sql));
    }

    private void agree(String type, String login, Consumer<String> database) throws Exception {
        RandomConditions random = new RandomConditions(SEED, type.equals("mysql"));
        Map<String, String> conditions = new TreeMap<>();
        StringBuilder tables = new StringBuilder();
        StringBuilder changes = new StringBuilder();
        for (int i = 0; i < TABLES; i++) {
            String table = "t" + i;
            conditions.put(table, random.condition(3));
            tables.append("CREATE TABLE " + table + " (" + random.columns() + ");");
            tables.append(type.equals("mysql") ? "" : "ALTER TABLE " + table + " ALTER note SET STORAGE EXTERNAL;");
            IntStream.range(0, CHANGES).forEach(change -> changes.append(random.change(table) + ";"));
        }
        database.accept(tables.toString());
        String keys = "    timezone: America/Chicago\n    where: " + Json.write(conditions);
        Pipeline logged = pipeline(type, login, keys);
        SourceSpec spec = logged.sources().get(0);
        Rows byLog = new Rows();
        try (TestCapture capture = new TestCapture(Connectors.of(spec, logged))) {
            capture.answer(1);
            database.accept("BEGIN;" + changes + "COMMIT");
            List<Change> log = capture.catchUp();
            assertThat(log).noneMatch(Change.ScanStart.class::isInstance);
            log.forEach(byLog);
        }
        Rows byScan = Rows.of(Connectors.of(spec, logged));
        Rows byJdbc = Rows.of(Connectors.of(pipeline("jdbc", login, keys)).get(0));
        Rows sent = Rows.of(spec.connector("test"));
        Connector unfiltered = Connectors.of(pipeline(type, login, "")).get(0);
        Rows byReader = Rows.of(new FilteredConnector(unfiltered, new SourceKeys(spec, "test", logged.where("db"))));
        assertThat(byScan.tables.size()).isGreaterThan(TABLES / 2);
        for (Change.Schema sample : unfiltered.sample()) {
            TableId table = sample.schema().table();
            String what = "seed " + SEED + ": " + conditions.get(table.name());
            assertThat(byLog.of(table)).as("log, %s", what).isEqualTo(byScan.of(table));
            assertThat(byReader.of(table)).as("without the query, %s", what).isEqualTo(byScan.of(table));
            assertThat(byJdbc.of(table).keySet())
                    .as("jdbc, %s", what)
                    .isEqualTo(byScan.of(table).keySet());
            Pushdown pushed = logged.where("db")
                    .pushdown(
                            table, sample.schema().columns(), spec.comparisons().orElseThrow())
                    .orElseThrow();
            if (pushed.leftOut().isEmpty()) {
                assertThat(sent.of(table).keySet())
                        .as("sent, %s", what)
                        .isEqualTo(byScan.of(table).keySet());
            }
        }
    }

    private Pipeline pipeline(String type, String login, String keys) throws IOException {
        return PipelineFile.read(Files.writeString(
                folder.resolve("p.yaml"),
                "name: test\nsources:\n  - name: db\n    type: " + type + "\n    " + login.replace(", ", "\n    ")
                        + "\n" + keys));
    }

    /** The rows that some changes leave, by table and key. */
    private static final class Rows implements Consumer<Change> {
        final Map<TableId, Map<String, Object>> tables = new HashMap<>();

        static Rows of(Connector connector) throws Exception {
            Rows rows = new Rows();
            connector.read(rows);
            return rows;
        }

        Map<String, Object> of(TableId table) {
            return tables.getOrDefault(table, Map.of());
        }

        @Override
        public void accept(Change change) {
            if (change instanceof Change.OfRow row) {
                tables.computeIfAbsent(row.table(), table -> new TreeMap<>())
                        .compute(
                                row.key().text(),
                                (key, before) -> row instanceof Change.Upsert upsert
                                        ? upsert.row().cells().values().stream()
                                                .map(Change.Schema::cut)
                                                .toList()
                                        : row instanceof Change.Rejected ? "rejected" : null);
            }
        }
    }
}
