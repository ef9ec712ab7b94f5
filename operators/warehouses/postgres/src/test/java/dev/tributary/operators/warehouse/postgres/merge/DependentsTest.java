package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestWarehouse.decided;
import static dev.tributary.operators.warehouse.postgres.merge.TestWarehouse.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.operators.sql.Database;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.commit.Backlog;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.value.ColumnType;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What analysts build on the warehouse survives its DDL, and does not stop the publisher. */
class DependentsTest {
    private final String analyst = "analyst_" + UUID.randomUUID().toString().substring(0, 8);
    private final String reader = analyst + "_reader";
    private TestWarehouse warehouse;
    private Publisher publisher;
    private Backlog backlog;

    @BeforeEach
    void loadIntegers() throws SQLException {
        warehouse = new TestWarehouse();
        publisher = Publisher.open(warehouse.destination);
        backlog = publisher.resume(Backlog.EMPTY);
        publish(
                decided(table("t", Optimization.NONE, ColumnType.INTEGER, ColumnType.TEXT)),
                warehouse.prepare(warehouse.put("t", "1", "7", "x")));
        warehouse.execute("CREATE ROLE " + analyst + "; CREATE ROLE " + reader + "; GRANT SELECT ON t TO " + analyst);
    }

    @AfterEach
    void close() throws SQLException {
        publisher.close();
    }

    private void publish(Committable... committables) throws SQLException {
        backlog = publisher.publish(backlog.seal(1, List.of(committables)), 1);
    }

    private void widen(ColumnType type, String value) throws SQLException {
        publish(
                decided(table("t", Optimization.NONE, type, ColumnType.TEXT)),
                warehouse.prepare(warehouse.put("t", "1", "7", "x"), warehouse.put("t", "2", value, "y")));
    }

    private void assertTrue(String query) throws SQLException {
        assertThat(warehouse.column("SELECT " + query)).as(query).containsExactly("t");
    }

    @Test
    void viewsFollowAWiderTypeWithTheirOwnersGrantsOptionsAndComments() throws SQLException {
        warehouse.execute("""
                CREATE VIEW "v?" WITH (security_barrier) AS SELECT a, b FROM t WHERE jsonb_exists('{"k": 1}', 'k');
                CREATE VIEW w AS SELECT sum(a) AS total FROM "v?" WHERE '{"k": 1}'::jsonb ?? 'k';
                CREATE INDEX by_a ON t (a);
                ALTER VIEW "v?" OWNER TO %1$s;
                GRANT SELECT (b) ON "v?" TO %2$s;
                GRANT SELECT ON w TO %1$s WITH GRANT OPTION;
                COMMENT ON COLUMN w.total IS 'it''s all';
                ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO %2$s""".formatted(analyst, reader));

        widen(ColumnType.NUMERIC, "1.5");

        assertThat(warehouse.column("SELECT total FROM w")).containsExactly("8.5");
        assertThat(warehouse.column("SELECT concat(relowner::regrole, reloptions) FROM pg_class WHERE relname = 'v?'"))
                .containsExactly(analyst + "{security_barrier=true}");
        assertTrue("has_column_privilege('" + reader + "', '\"v?\"', 'b', 'SELECT')");
        assertTrue("NOT has_column_privilege('" + reader + "', '\"v?\"', 'a', 'SELECT')");
        assertTrue("has_table_privilege('" + analyst + "', 'w', 'SELECT WITH GRANT OPTION')");
        assertTrue("col_description('w'::regclass, 1) = 'it''s all' AND to_regclass('by_a') IS NOT NULL");
        assertThat(warehouse.column("SELECT column_name FROM tributary.stand_in"))
                .isEmpty();
    }

    @Test
    void whatCannotFollowKeepsAStandInThatStaysCurrent() throws SQLException {
        warehouse.execute(
                "CREATE VIEW v AS SELECT _key, a + 1 AS next FROM t; CREATE MATERIALIZED VIEW m AS SELECT sum(a) FROM t;"
                        + " CREATE INDEX ON t (a); CREATE INDEX ON t ((a * 2)); GRANT SELECT (a) ON t TO " + reader);

        widen(ColumnType.TEXT, "many");
        publish(warehouse.prepare(warehouse.put("t", "1", "8", "x"), warehouse.put("t", "3", "007", "z")));
        warehouse.execute("REFRESH MATERIALIZED VIEW m");

        assertThat(warehouse.column("SELECT a FROM t ORDER BY _key")).containsExactly("8", "many", "007");
        assertThat(warehouse.column("SELECT next FROM v ORDER BY _key")).containsExactly("9", null, null);
        assertThat(warehouse.column("SELECT * FROM m")).containsExactly("8");
        assertTrue("count(*) = 1 FROM pg_indexes WHERE tablename = 't' AND indexdef LIKE '%(a)'");
        assertTrue("has_column_privilege('" + reader + "', 't', 'a', 'SELECT')");

        warehouse.execute("ALTER TABLE t DROP _was1_a CASCADE");
        publish(warehouse.prepare(warehouse.put("t", "4", "4", "z")));
        assertThat(warehouse.column("SELECT a FROM t WHERE _key = '4'")).containsExactly("4");
    }

    @Test
    void aPlainViewFollowsTheNewTypeAlthoughAMaterializedOneKeepsAStandIn() throws SQLException {
        warehouse.execute("CREATE VIEW v AS SELECT sum(a) FROM t; CREATE MATERIALIZED VIEW m AS SELECT sum(a) FROM t");

        widen(ColumnType.NUMERIC, "1.5");

        assertThat(warehouse.column("SELECT sum FROM v")).containsExactly("8.5");
        assertThat(warehouse.column("SELECT column_name FROM tributary.stand_in"))
                .containsExactly("_was1_a");
    }

    @Test
    void aViewOfAnotherOwnerDoesNotStopAPublisherThatMayNotTouchIt() throws SQLException {
        String etl = analyst + "_etl";
        warehouse.execute("""
                CREATE ROLE %1$s LOGIN;
                ALTER TABLE t OWNER TO %1$s;
                GRANT ALL ON SCHEMA tributary, public TO %1$s;
                GRANT ALL ON ALL TABLES IN SCHEMA tributary TO %1$s;
                CREATE SCHEMA reports AUTHORIZATION %2$s;
                CREATE VIEW reports.v AS SELECT _key, a FROM t;
                ALTER VIEW reports.v OWNER TO %2$s""".formatted(etl, analyst));
        publisher.close();
        publisher = Publisher.open(new Destination(
                new Database(warehouse.destination.database().url().replaceFirst("\\?.*", ""), etl, null),
                "public",
                "test"));
        backlog = publisher.resume(backlog);

        widen(ColumnType.BIGINT, "5000000000");

        assertThat(warehouse.column("SELECT a FROM t ORDER BY _key")).containsExactly("7", "5000000000");
        assertThat(warehouse.column("SELECT a FROM reports.v ORDER BY _key")).containsExactly("7", null);
    }

    @Test
    void viewsOfARemovedColumnOrTableShowNoStaleValues() throws SQLException {
        warehouse.execute("CREATE VIEW v AS SELECT a, b FROM t");

        publish(decided(table("t", Optimization.NONE, ColumnType.INTEGER)));
        assertThat(warehouse.column("SELECT concat(a, '|', b) FROM v")).containsExactly("7|");

        publish(decided());
        assertThat(warehouse.column("SELECT a FROM v")).isEmpty();
        publish(
                decided(table("t", Optimization.NONE, ColumnType.TEXT)),
                warehouse.prepare(warehouse.put("t", "1", "anew")));
        assertThat(warehouse.column("SELECT a FROM t")).containsExactly("anew");
    }

    @Test
    void theCoreViewKeepsItsGrantsAndTheViewsOnIt() throws SQLException {
        Optimization reduce = new Optimization(new Optimization.Reduce(0.95), null);
        publish(decided(table("t", reduce, ColumnType.INTEGER, ColumnType.TEXT)));
        warehouse.execute("GRANT SELECT ON t_core TO " + reader + "; CREATE VIEW v AS SELECT a FROM t_core");

        publish(decided(table("t", reduce, ColumnType.NUMERIC)), warehouse.prepare(warehouse.put("t", "1", "7.5")));

        assertThat(warehouse.column("SELECT a FROM v")).containsExactly("7.5");
        assertTrue("has_table_privilege('" + reader + "', 't_core', 'SELECT')");
        assertThat(warehouse.column("SELECT column_name FROM tributary.stand_in"))
                .isEmpty();
    }
}
