package dev.tributary.jobs.runtime.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tributary.jobs.fixture.TestCluster;
import dev.tributary.jobs.fixture.TestDatabase;
import dev.tributary.operators.sql.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** A server on loopback, from the programs of PostgreSQL 18 in the folder that TRIBUTARY_POSTGRES_18 names. */
public final class Postgres18 implements AutoCloseable {
    private static final String ABSENT =
            "SKIPPING THE TESTS OF POSTGRESQL 18: TRIBUTARY_POSTGRES_18 does not name its bin folder.";

    public final TestDatabase database;
    private final PostgresTools tools;
    private final Path data;

    /** It skips the test if no folder is named. */
    public Postgres18(Path folder) throws IOException {
        String bin = System.getenv("TRIBUTARY_POSTGRES_18");
        if (bin == null) {
            System.err.println(ABSENT);
        }
        assumeTrue(bin != null, ABSENT);
        tools = new PostgresTools(folder, Path.of(bin));
        data = Files.createDirectory(folder.resolve("data"));
        tools.handOver(data);
        String password = UUID.randomUUID().toString();
        Files.writeString(folder.resolve("password"), password);
        int port = TestCluster.freePort();
        run("initdb", "--username=dba", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync");
        run(
                "pg_ctl",
                "start",
                "--log=server.log",
                "--options=-p " + port
                        + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c wal_level=logical");
        database = new TestDatabase(new Database("jdbc:postgresql://127.0.0.1:" + port + "/postgres", "dba", password));
    }

    private void run(String tool, String... arguments) throws IOException {
        PostgresTools.Result result = tools.run(data, tool, arguments);
        assertThat(result.succeeded()).as(result.output()).isTrue();
    }

    @Override
    public void close() throws IOException {
        run("pg_ctl", "stop", "--mode=immediate");
    }
}
