package dev.tributary.benchmarks.speed;

import dev.tributary.benchmarks.Workbench;
import dev.tributary.operators.sql.Database;
import dev.tributary.operators.sql.Sql;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** PostgreSQL's own replication of one source, in binary. */
record LogicalReplication() implements Contender {
    private static final Duration POLL = Duration.ofMillis(25);

    @Override
    public String name() {
        return "logical replication";
    }

    @Override
    public Running catchUp(Dataset data, Dataset.Checksum expected, Site site)
            throws SQLException, InterruptedException {
        Database source = data.sources().get(0).database();
        Database replica = site.warehouse();
        String end = Workbench.value(source, "SELECT pg_current_wal_flush_lsn()");
        if (isSubscribed(replica)) {
            Workbench.execute(replica, "ALTER SUBSCRIPTION replica ENABLE");
            await(replica, "SELECT true FROM pg_stat_subscription WHERE received_lsn >= '" + end + "'");
        } else {
            data.createIn(replica);
            Workbench.execute(
                    source,
                    "DROP PUBLICATION IF EXISTS replica; CREATE PUBLICATION replica FOR TABLE " + Dataset.TABLE);
            Workbench.execute(
                    replica,
                    "CREATE SUBSCRIPTION replica CONNECTION " + Sql.literal(address(source))
                            + " PUBLICATION replica WITH (binary = true)");
            await(replica, "SELECT true FROM pg_subscription_rel WHERE srsubstate IN ('f', 's', 'r')");
        }
        // A replica's commits carry the source's times, so this one dates the end.
        Workbench.execute(replica, "UPDATE " + Dataset.TABLE + " SET id = id WHERE id = 1");
        await(replica, "SELECT true FROM pg_subscription_rel WHERE srsubstate = 'r'");
        return () -> Workbench.execute(replica, "ALTER SUBSCRIPTION replica DISABLE");
    }

    /** A database with a subscription cannot be dropped. */
    static void unsubscribe(Database replica) throws SQLException {
        if (isSubscribed(replica)) {
            Workbench.execute(replica, "ALTER SUBSCRIPTION replica SET (slot_name = NONE)");
            Workbench.execute(replica, "DROP SUBSCRIPTION replica");
        }
    }

    private static boolean isSubscribed(Database replica) throws SQLException {
        return Servers.number(
                        replica,
                        "SELECT count(*) FROM pg_subscription s JOIN pg_database d ON d.oid = s.subdbid WHERE datname = current_database()")
                > 0;
    }

    private static String address(Database source) {
        URI url = URI.create(source.url().substring("jdbc:".length()));
        return "host=" + url.getHost() + " port=" + url.getPort() + " dbname="
                + url.getPath().substring(1) + " user=" + source.user() + " password=" + source.password();
    }

    private static void await(Database replica, String condition) throws SQLException, InterruptedException {
        try (Connection connection = replica.connect()) {
            while (!Sql.holds(connection, condition)) {
                Thread.sleep(POLL.toMillis());
            }
        }
    }
}
