package dev.tributary.jobs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.jobs.fixture.TestPipeline;
import dev.tributary.operators.sql.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Warehouses that are set up in ways of their own, and tables that PostgreSQL has no room for. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class UnusualWarehouseIT {
    private static final Path PGBOUNCER = Path.of("/usr/sbin/pgbouncer");
    private static final String TOWNS = "SELECT name || ' ' || size FROM town WHERE name IS NOT NULL ORDER BY 1";
    private static final String STAR =
            "{town: {kind: dimension, history: true, columns: {size: {values: {db: {ż: small}}}}},"
                    + " sale: {kind: fact, time: day, references: {town_id: town},"
                    + " rollups: {takings: {by: [town.name], levels: [month], measures: {total: sum(amount)}}}}}";

    @TempDir
    Path folder;

    @Test
    void aLatin1WarehouseThatPublishesAllItsTablesIsLoaded() throws Exception {
        TestDatabase source = TestDatabase.create("""
                CREATE TABLE town (id text PRIMARY KEY, name text, size text);
                INSERT INTO town VALUES ('a', 'Köln', 'ż'), ('b', 'Łódź', 'Ł'), ('Ł', 'Ode', 'ż'), ('\\u0141', 'Twin', 'ż');
                CREATE TABLE sale (id integer PRIMARY KEY, town_id text, day date, amount integer);
                INSERT INTO sale VALUES (1, 'a', '2024-01-01', 5), (2, 'a', '2024-01-02', 6)""");
        TestDatabase warehouse = TestDatabase.inEncoding("LATIN1");
        TestPipeline pipeline =
                new TestPipeline(folder, warehouse).postgres("db", source).tables(STAR);
        TestPipeline.Result plan = pipeline.command("plan");
        assertThat(plan.out()).as(plan.err()).contains("has the encoding LATIN1");
        try (TestPipeline.Running run = pipeline.startAndCatchUp()) {
            assertThat(warehouse.column(TOWNS)).containsExactly("Köln small", "Twin small");
            assertThat(warehouse.column("SELECT raw FROM tributary.quarantine WHERE reason LIKE '%has no U+0141'"))
                    .containsExactlyInAnyOrder(
                            "[\"b\",\"\\u0141ód\\u017a\",\"\\u0141\"]", "[\"\\u0141\",\"Ode\",\"small\"]");
            assertThat(run.output().toString()).doesNotContain("Restarting");

            // One partition is as format 1 made it.
            warehouse.execute(
                    "ALTER TABLE _public_partitions._sale_all REPLICA IDENTITY DEFAULT",
                    "CREATE PUBLICATION onward FOR ALL TABLES");
            source.execute("""
                    UPDATE town SET name = CASE id WHEN 'a' THEN 'Kraków 😀' ELSE 'Lodz' END, size = 'ż' WHERE id IN ('a', 'b');
                    UPDATE sale SET town_id = 'b', day = '2025-01-01' WHERE id = 1""");
            await().atMost(TestPipeline.PATIENCE)
                    .untilAsserted(
                            () -> assertThat(warehouse.column(TOWNS)).containsExactly("Lodz small", "Twin small"));
            source.execute("UPDATE sale SET amount = 7");
            pipeline.awaitEqualTo(source, "sale");
            pipeline.verify();
        }
        assertThat(warehouse.column("SELECT left(key, 7) FROM tributary.quarantine"))
                .containsExactlyInAnyOrder("a", "sha256:");
        assertThat(pipeline.command("status").status()).as("the counts add up").isZero();

        source.execute("CREATE TABLE 街 (id integer PRIMARY KEY)");
        assertThat(pipeline.command("plan").err()).contains("LATIN1, cannot hold the name 街");
    }

    @Test
    void planRefusesRowsThatCannotFitAPageAndAcceptsThoseThatDo() throws IOException {
        TestPipeline pipeline = new TestPipeline(folder).source("name: lab, type: files, path: wide.csv, quiet: 100ms");
        String header = line(i -> "c" + i);
        String full = line(i -> String.valueOf(100 + i));
        String sparse = line(i -> i < 900 ? String.valueOf(i) : "");

        Files.writeString(folder.resolve("wide.csv"), header + full);
        assertThat(pipeline.command("plan").err()).contains("1 of 1 sampled rows of lab.wide are too wide", "integer");

        Files.writeString(folder.resolve("wide.csv"), header + full + sparse);
        assertThat(pipeline.command("plan").out()).contains("1 of 2 sampled rows of lab.wide are too wide");
    }

    private static String line(IntFunction<String> cell) {
        return IntStream.range(0, 1100).mapToObj(cell).collect(joining(",", "", "\n"));
    }

    @Test
    void aTransactionPoolerIsRefusedAndASessionPoolerIsNot() throws Exception {
        assumeTrue(Files.isExecutable(PGBOUNCER), "PgBouncer is not installed");
        TestDatabase source = TestDatabase.create("CREATE TABLE t (id integer PRIMARY KEY)");
        Database server = TestDatabase.create().database();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process pooler = startPooler(server, port);
        try {
            TestDatabase bySession = pool(server, port, "session");
            await().atMost(TestPipeline.PATIENCE).ignoreExceptions().until(() -> bySession.value("SELECT 1") != null);
            assertThat(new TestPipeline(folder, bySession)
                            .postgres("db", source)
                            .command("plan")
                            .status())
                    .isZero();
            for (String mode : List.of("transaction", "statement")) {
                assertThat(new TestPipeline(folder, pool(server, port, mode))
                                .postgres("db", source)
                                .command("run", "--once")
                                .err())
                        .contains("a pooler in front of it", "pool_mode = session");
            }
        } finally {
            pooler.destroyForcibly().waitFor();
        }
    }

    private static TestDatabase pool(Database server, int port, String mode) {
        return new TestDatabase(
                new Database("jdbc:postgresql://127.0.0.1:" + port + "/" + mode, server.user(), server.password()));
    }

    /** It has a pool for each mode, which is named after it. */
    private Process startPooler(Database server, int port) throws IOException {
        URI url = URI.create(server.url().substring("jdbc:".length()));
        StringBuilder settings = new StringBuilder("[databases]\n");
        for (String mode : List.of("session", "transaction", "statement")) {
            settings.append("%s = host=127.0.0.1 port=%d dbname=%s user=%s password=%s pool_mode=%1$s\n"
                    .formatted(mode, url.getPort(), url.getPath().substring(1), server.user(), server.password()));
        }
        settings.append("""
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                ignore_startup_parameters = extra_float_digits
                """.formatted(port));
        List<String> command = new ArrayList<>(List.of(PGBOUNCER.toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=nobody");
        }
        command.add(Files.writeString(folder.resolve("pgbouncer.ini"), settings).toString());
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("pgbouncer.log").toFile())
                .start();
    }
}
