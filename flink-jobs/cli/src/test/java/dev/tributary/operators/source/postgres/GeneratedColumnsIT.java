package dev.tributary.operators.source.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.runtime.embedded.Postgres18;
import dev.tributary.operators.source.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From PostgreSQL 18, the log can carry stored generated columns. */
@Timeout(value = 2, unit = TimeUnit.MINUTES)
class GeneratedColumnsIT {
    private static Postgres18 server;
    private TestDatabase source;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new Postgres18(folder);
    }

    @AfterAll
    static void stop() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void empty() {
        source = server.database.execute("DROP TABLE IF EXISTS t");
    }

    @AfterEach
    void dropSlots() {
        source.dropSlots();
    }

    private void create(String key, String kind) {
        source.execute(
                "CREATE TABLE t (id integer " + key + ", n integer, twice integer GENERATED ALWAYS AS (2 * n) " + kind
                        + ")",
                "INSERT INTO t VALUES (1, 1)");
    }

    private List<String> findings(String publication) {
        return Reading.spec(source.database(), publication, null).connector("test").check().stream()
                .map(Finding::message)
                .filter(message -> message.contains("generated"))
                .toList();
    }

    @Test
    void aStoredColumnFollowsTheLogAndANewExpressionLeadsToAScan() throws Exception {
        create("PRIMARY KEY", "STORED");
        assertThat(findings(null)).isEmpty();
        try (Reading reading = new Reading(Reading.spec(source.database()))) {
            reading.catchUp();
            source.execute("INSERT INTO t VALUES (2, 2)", "UPDATE t SET n = 5 WHERE id = 1");
            assertThat(reading.catchUp()).isEqualTo(Map.of("1", "10", "2", "4"));
            assertThat(reading.scans()).isOne();

            reading.stop();
            source.execute("ALTER TABLE t ALTER twice SET EXPRESSION AS (3 * n)");
            assertThat(reading.catchUp()).isEqualTo(Map.of("1", "15", "2", "6"));
        }
    }

    @Test
    void aTableWithoutAKeyStillTakesUpdatesAndFollowsTheLog() throws Exception {
        create("", "STORED");
        source.execute("ALTER TABLE t REPLICA IDENTITY FULL");
        try (Reading reading = new Reading(Reading.spec(source.database()))) {
            reading.catchUp();
            source.execute("UPDATE t SET n = 5");
            assertThat(reading.catchUp().values()).containsExactly("10");
            assertThat(reading.scans()).isOne();
        }
    }

    @Test
    void aVirtualColumnIsPolled() throws Exception {
        create("PRIMARY KEY", "VIRTUAL");
        assertThat(findings(null)).singleElement().asString().contains("is scanned every 60 s");
        try (Reading reading = new Reading(Reading.spec(source.database()))) {
            reading.catchUp();
            source.execute("UPDATE t SET n = 5");
            assertThat(reading.catchUp()).isEqualTo(Map.of("1", "10"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"FOR TABLE t WITH (publish_generated_columns = stored)", "FOR TABLE t (id, n, twice)"})
    void aGivenPublicationMustHaveThem(String enough) throws Exception {
        create("PRIMARY KEY", "STORED");
        source.execute("DROP PUBLICATION IF EXISTS given", "CREATE PUBLICATION given FOR TABLE t");
        assertThat(findings("given")).singleElement().asString().contains("lacks publish_generated_columns = stored");

        source.execute("DROP PUBLICATION given", "CREATE PUBLICATION given " + enough);
        assertThat(findings("given")).isEmpty();
        try (Reading reading = new Reading(Reading.spec(source.database(), "given", null))) {
            reading.catchUp();
            source.execute("UPDATE t SET n = 5");
            assertThat(reading.catchUp()).isEqualTo(Map.of("1", "10"));
            assertThat(reading.scans()).isOne();
        }
    }
}
