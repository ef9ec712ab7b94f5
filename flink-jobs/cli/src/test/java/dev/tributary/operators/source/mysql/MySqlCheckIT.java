package dev.tributary.operators.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.jobs.fixture.TestMySql;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.Finding;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.TableId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 2, unit = TimeUnit.MINUTES)
class MySqlCheckIT {
    private static final Pattern REMEDY = Pattern.compile("[Rr]un ((?:GRANT|SET|UPDATE) .*?)(?:, and let .*|\\.)$");

    private static final Finding CASCADE = Finding.note(
            "db.child is changed by foreign keys, which the log does not show. So each write that can cascade to it"
                    + " holds the source back until the table has been scanned. MySQL 9.6 logs cascades.");

    private final TestMySql source = TestMySql.create(
            "CREATE TABLE parent (id int PRIMARY KEY)",
            "CREATE TABLE child (id int PRIMARY KEY, secret int, FOREIGN KEY (id) REFERENCES parent (id) ON DELETE CASCADE)");

    private List<Finding> check(String user, String password, String table) {
        return connector(user, password, table).check().stream()
                .filter(finding -> !finding.equals(CASCADE))
                .toList();
    }

    private MySqlConnector connector(String user, String password, String table) {
        MySqlSpec.Login login = new MySqlSpec.Login(source.url(), user, password);
        return new MySqlConnector(
                new MySqlSpec("db", new FileLine("test.yaml", 1), null, login, List.of(table), Duration.ofMinutes(1)));
    }

    private List<Finding> check(String table) {
        return check(source.user(), source.password(), table);
    }

    private void followRemedies(List<Finding> findings) {
        for (Finding finding : findings) {
            Matcher remedy = REMEDY.matcher(finding.message());
            assertThat(remedy.find()).as(finding.message()).isTrue();
            source.execute(remedy.group(1));
        }
    }

    @Test
    void aServerWithDefaultSettingsPassesAndIsNotWrittenTo() {
        List<String> before = source.column("SELECT local FROM performance_schema.log_status");
        boolean logsCascades = !source.column("SHOW VARIABLES LIKE 'innodb_native_foreign_keys'")
                .isEmpty();
        assertThat(connector(source.user(), source.password(), "*").check())
                .isEqualTo(logsCascades ? List.of() : List.of(CASCADE));
        assertThat(source.column("SELECT local FROM performance_schema.log_status"))
                .isEqualTo(before);
    }

    @Test
    void aSkimStopsEarlyAndStillKnowsThatThereAreMoreRows() throws Exception {
        source.execute("INSERT INTO parent VALUES (1), (2), (3), (4), (5)");
        List<Change> sent = new ArrayList<>();

        Map<TableId, Long> totals =
                connector(source.user(), source.password(), "*").skim(3, sent::add);

        assertThat(sent).filteredOn(Change.Upsert.class::isInstance).hasSize(3);
        assertThat(totals.values()).containsExactly(5L);
    }

    @Test
    void theGrantsThatItNamesAreEnough() {
        String user = "new_" + source.name();
        source.execute("CREATE USER " + user + " IDENTIFIED BY 'pässword'", "GRANT SELECT (id) ON child TO " + user);
        for (int round = 0; round < 2; round++) {
            followRemedies(check(user, "pässword", "child"));
        }
        assertThat(source.column("SHOW GRANTS FOR " + user)).anyMatch(grant -> grant.contains("`parent`"));
        assertThat(check(user, "pässword", "child")).isEmpty();

        source.execute("INSERT INTO parent VALUES (1)", "INSERT INTO child VALUES (1, 2)");
        MySqlSpec.Login login = new MySqlSpec.Login(source.url(), user, "pässword");
        Replica replica = new Replica(
                new MySqlSpec("db", new FileLine("test.yaml", 1), null, login, List.of("child"), Duration.ofHours(1)));
        assertThat(replica.catchUp().rows("child")).containsExactly("1|2");
        replica.whileRunning(() -> source.execute("DELETE FROM parent"));
        assertThat(replica.rows("child")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SET GLOBAL binlog_format = MIXED                                                                  | ERROR
            SET GLOBAL binlog_row_image = NOBLOB                                                              | ERROR
            SET GLOBAL binlog_row_value_options = PARTIAL_JSON                                                | ERROR
            UPDATE performance_schema.setup_instruments SET enabled = 'NO' WHERE name LIKE '%/metadata/sql/%' | ERROR
            SET GLOBAL binlog_expire_logs_seconds = 0                                                         | NOTE
            SET GLOBAL binlog_expire_logs_auto_purge = OFF                                                    | NOTE
            """)
    void aWrongSettingComesWithTheStatementThatMendsIt(String setting, Finding.Severity severity) {
        source.execute(setting);
        List<Finding> findings = check("*");
        followRemedies(findings);
        assertThat(findings).extracting(Finding::severity).containsExactly(severity);
        assertThat(check("*")).isEmpty();
    }

    /** With a copy of the table in which RDS keeps its settings. */
    @Test
    void onRdsTheLogsRetentionIsThatOfItsOwnSetting() throws Exception {
        source.execute(
                "SET sql_log_bin = 0",
                "CREATE TABLE mysql.rds_configuration (name varchar(100), value varchar(100))",
                "INSERT INTO mysql.rds_configuration VALUES ('binlog retention hours', NULL)");
        assertThat(retention(Hosting.RDS)).contains("by default purges", "rds_set_configuration");

        followRemedies(List.of(Finding.note(retention(Hosting.RDS).replaceFirst(".*checked", ""))));
        assertThat(retention(Hosting.RDS)).contains("no binlog retention hours", "rds_set_configuration");

        source.execute("UPDATE mysql.rds_configuration SET value = 168");
        assertThat(retention(Hosting.RDS)).isEmpty();
    }

    @Test
    void onAzureALogWithoutExpiryIsPurgedAtOnce() throws Exception {
        assertThat(retention(Hosting.AZURE)).isEmpty();
        source.execute("SET GLOBAL binlog_expire_logs_seconds = 0");
        try {
            assertThat(retention(Hosting.AZURE))
                    .contains("at once", "Set binlog_expire_logs_seconds = 604800 in its server parameters");
        } finally {
            source.execute("SET GLOBAL binlog_expire_logs_seconds = DEFAULT");
        }
    }

    private String retention(Hosting hosting) throws Exception {
        try (Server server = Server.connect(Replica.spec(source, Duration.ofHours(1)))) {
            return LogRetention.advice(server, hosting, source.user()).orElse("");
        }
    }

    @Test
    void aWrongPasswordIsNotRepeated() {
        assertThat(check(source.user(), "hunter2", "*"))
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("Access denied", source.url())
                .doesNotContain("hunter2");
    }

    @Test
    void aPatternThatMatchesNothingIsAnErrorAndATableThatTheLogCannotCarryIsANote() {
        source.execute(
                "CREATE TABLE plain (n int)",
                "CREATE TABLE bag (n int, twice int AS (2 * n))",
                "CREATE VIEW sight AS SELECT 1");
        assertThat(check("sight"))
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("matches \"sight\"");
        assertThat(check("plain")).isEmpty();
        assertThat(check("bag"))
                .containsExactly(Finding.note(
                        "db.bag has no primary key, and a virtual column. So each write to it holds the source back until"
                                + " the table has been scanned. With a key, it is followed in the log."));
    }

    @Test
    void aPrivilegeLostSinceTheCheckIsRefused() {
        String user = "lost_" + source.name();
        source.execute(
                "CREATE USER " + user,
                "GRANT SELECT ON " + source.name() + ".* TO " + user,
                "GRANT REPLICATION CLIENT ON *.* TO " + user);
        MySqlSpec.Login login = new MySqlSpec.Login(source.url(), user, "");
        Replica replica = new Replica(
                new MySqlSpec("db", new FileLine("test.yaml", 1), null, login, List.of("*"), Duration.ofHours(1)));
        assertThatThrownBy(replica::catchUp).isInstanceOf(Refusal.class).hasMessageContaining("REPLICATION SLAVE");
    }

    @Test
    void aTableWhoseGrantIsRevokedFollowsTheLogAndWaitsForTheGrantToBeScanned() throws Exception {
        TestMySql own = TestMySql.create("CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE u (id int PRIMARY KEY)");
        String user = "revoked_" + own.name();
        own.execute(
                "CREATE USER " + user,
                "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + user,
                "GRANT SELECT ON performance_schema.metadata_locks TO " + user,
                "GRANT SELECT ON t TO " + user + "; GRANT SELECT ON u TO " + user);
        MySqlSpec.Login login = new MySqlSpec.Login(own.url(), user, "");
        Replica replica = new Replica(
                new MySqlSpec("db", new FileLine("test.yaml", 1), null, login, List.of("*"), Duration.ofHours(1)));
        replica.catchUp();
        own.execute("REVOKE SELECT ON t FROM " + user);
        replica.catchUp();
        own.execute("INSERT INTO t VALUES (1)");
        assertThat(replica.catchUp().rows("t")).containsExactly("1");

        own.execute("ALTER TABLE t ADD n int DEFAULT 5");
        replica.runUntil(delivery -> delivery.stream()
                .anyMatch(change -> change instanceof Change.Rejected notice
                        && notice.reason().contains("Grant SELECT")));
        own.execute("GRANT SELECT ON t TO " + user);
        assertThat(replica.catchUp().scanned()).containsExactly("t");
        assertThat(replica.schema("t").columnNames()).containsExactly("id", "n");
    }
}
