package dev.tributary.operators.source.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.source.Finding;
import dev.tributary.operators.source.TestCapture;
import dev.tributary.operators.sql.Database;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Footprint;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user who has only SELECT and REPLICATION, and a publication that the DBA has made. */
@Timeout(value = 2, unit = TimeUnit.MINUTES)
class PublicationIT {
    private final TestDatabase source =
            TestDatabase.create("CREATE TABLE t (id integer PRIMARY KEY, s text)", "INSERT INTO t VALUES (1, 'a')");
    private final String user = source.value("SELECT 'reader_of_' || current_database()");
    private final Database login = new Database(source.database().url(), user, "r3ad");
    private final PostgresSpec spec = Reading.spec(login, "by \"the\" DBA's", null);
    private final String name = "\"by \"\"the\"\" DBA's\"";

    PublicationIT() {
        source.execute("CREATE ROLE " + user + " LOGIN REPLICATION PASSWORD 'r3ad'", "GRANT SELECT ON t TO " + user);
    }

    private static List<String> errors(PostgresSpec spec) {
        return new PostgresConnector(spec, "test")
                .check().stream()
                        .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                        .map(Finding::message)
                        .toList();
    }

    private void publish(String what) {
        source.execute("DROP PUBLICATION IF EXISTS " + name, "CREATE PUBLICATION " + name + " " + what);
    }

    @Test
    void theAdviceIsAPublicationThatSufficesAndNeverTheOwnersRole() {
        String advice = String.join("\n", errors(Reading.spec(login)));
        assertThat(advice)
                .contains("add \"publication: tributary\"")
                .doesNotContain("GRANT " + source.database().user());
        source.execute(advice.substring(advice.indexOf("CREATE PUBLICATION"), advice.indexOf(", and add")));
        assertThat(errors(Reading.spec(login, "tributary", null))).isEmpty();
    }

    @Test
    void theCheckNamesWhatAPublicationLacks() {
        assertThat(errors(spec)).singleElement().asString().contains("it has no publication");
        Map.of(
                        "", "does not have it",
                        "FOR TABLE t WITH (publish = 'insert, update, delete')", "delete, truncate",
                        "FOR TABLE t WHERE (id > 1)", "filters its rows",
                        "FOR TABLE t (id)", "some of its columns")
                .forEach((what, cause) -> {
                    publish(what);
                    assertThat(errors(spec)).singleElement().asString().contains(cause);
                });
        for (String whole : List.of("FOR TABLE t (id, s)", "FOR ALL TABLES", "FOR TABLES IN SCHEMA public")) {
            publish(whole);
            assertThat(errors(spec)).isEmpty();
        }
        source.execute(
                "DROP TABLE t; CREATE TABLE t (id integer PRIMARY KEY) PARTITION BY HASH (id)",
                "GRANT SELECT ON t TO " + user);
        assertThat(errors(spec)).singleElement().asString().contains("lacks publish_via_partition_root");
    }

    @Test
    void whateverTheDbaDoesToItTheCopyStaysRightAndDropLeavesIt() throws Exception {
        publish("FOR TABLE t");
        String alter = "ALTER PUBLICATION " + name;
        try (Reading reading = new Reading(spec)) {
            reading.catchUp();
            source.execute("INSERT INTO t VALUES (2, 'b')");
            assertThat(reading.catchUp()).isEqualTo(Map.of("1", "a", "2", "b"));
            assertThat(reading.scans()).isOne();

            reading.stop();
            source.execute(
                    alter + " SET (publish = 'insert')",
                    "DELETE FROM t WHERE id = 1",
                    alter + " SET (publish = 'insert, update, delete, truncate')");
            assertThat(reading.catchUp()).isEqualTo(Map.of("2", "b"));

            source.execute(alter + " SET TABLE t WHERE (id < 3)", "INSERT INTO t VALUES (3, 'c')");
            assertThat(reading.catchUp()).isEqualTo(Map.of("2", "b", "3", "c"));

            source.execute(alter + " SET TABLES IN SCHEMA public");
            reading.catchUp();
            reading.stop();
            source.execute(
                    "CREATE SCHEMA away; ALTER TABLE t SET SCHEMA away",
                    "DELETE FROM away.t WHERE id = 2",
                    "ALTER TABLE away.t SET SCHEMA public");
            assertThat(reading.catchUp()).isEqualTo(Map.of("3", "c"));

            reading.stop();
            source.execute("DROP PUBLICATION " + name, "DELETE FROM t");
            publish("FOR TABLE t");
            assertThatThrownBy(reading::catchUp).isInstanceOf(Refusal.class).hasMessageContaining("--rescan db");
        }
        PostgresConnector connector = new PostgresConnector(spec, "test");
        for (Footprint footprint : connector.footprintsOfNamesakes()) {
            connector.drop(footprint);
        }
        assertThat(connector.footprintsOfNamesakes()).isEmpty();
        assertThat(source.column("SELECT pubname FROM pg_publication")).containsExactly(spec.publication());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | may not read | SELECT 1 | GRANT SELECT ON memo TO %s
            true  | row security | GRANT SELECT ON memo TO %s; ALTER TABLE memo ENABLE ROW LEVEL SECURITY | ALTER ROLE %s BYPASSRLS
            false | only the owner | GRANT SELECT ON memo TO %s | ALTER TABLE memo OWNER TO %s
            """)
    void aNewTableThatIsDeniedWaitsForItsGrantWhileTheOthersGoOn(
            boolean given, String cause, String setUp, String remedy) throws Exception {
        publish("FOR ALL TABLES");
        source.execute(
                "ALTER TABLE t OWNER TO " + user,
                "GRANT CREATE ON DATABASE " + source.value("SELECT current_database()") + " TO " + user);
        PostgresSpec all = new PostgresSpec(
                "db",
                spec.place(),
                null,
                login,
                List.of("*"),
                spec.scanInterval(),
                given ? spec.publication() : null,
                null,
                SourceFilter.NONE);
        try (TestCapture feed = new TestCapture(all.connector(user))) {
            feed.answer(1);
            source.execute("CREATE TABLE memo (id integer PRIMARY KEY); INSERT INTO memo VALUES (7); "
                    + setUp.formatted(user));
            long request = feed.ask();
            List<Change> meanwhile = feed.until(Change.Rejected.class::isInstance);
            assertThat(((Change.Rejected) Iterables.getLast(meanwhile)).reason())
                    .contains(cause, "memo");
            source.execute("INSERT INTO t VALUES (2, 'b')");
            meanwhile.addAll(feed.until(Change.Upsert.class::isInstance));
            assertThat(meanwhile)
                    .doesNotContain(new Change.Consistency("db", false))
                    .noneMatch(Change.CaughtUp.class::isInstance);

            source.execute(remedy.formatted(user));
            assertThat(feed.describe(feed.answer(request))).contains("7 {id:7}", "delete sha256:unreadable");
        } finally {
            source.dropSlots();
        }
    }

    @Test
    void aKnownTableThatIsDeniedItsRescanHoldsTheSourceUntilItsGrant() throws Exception {
        publish("FOR ALL TABLES");
        try (TestCapture feed = new TestCapture(spec.connector(user))) {
            feed.answer(1);
            source.execute("REVOKE SELECT ON t FROM " + user + "; ALTER TABLE t ADD n integer DEFAULT 5");
            long request = feed.ask();
            assertThat(feed.until(Change.Rejected.class::isInstance))
                    .contains(new Change.Consistency("db", false))
                    .doesNotContain(new Change.Consistency("db", true));

            source.execute("GRANT SELECT ON t TO " + user);
            List<Change> changes = feed.answer(request);
            assertThat(feed.describe(changes)).contains("1 {id:1,s:a,n:5}");
            assertThat(changes).contains(new Change.Consistency("db", true));
        } finally {
            source.dropSlots();
        }
    }

    @Test
    void aManagedServerGetsAdviceThatWorksThere() {
        source.execute("ALTER ROLE " + user + " NOREPLICATION");
        Map.of(
                        "rds_superuser", List.of("GRANT rds_replication TO " + user, "in its parameter group"),
                        "azure_pg_admin", List.of("ALTER ROLE " + user + " REPLICATION", "its server parameter"))
                .forEach((role, advice) -> {
                    source.execute("CREATE ROLE " + role);
                    try {
                        assertThat(new PostgresConnector(spec, "test").check().toString())
                                .contains(advice)
                                .doesNotContain("ALTER SYSTEM");
                    } finally {
                        source.execute("DROP ROLE " + role);
                    }
                });
    }
}
