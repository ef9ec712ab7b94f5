package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestStar.decided;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.dimension;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.fact;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.matched;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.rollup;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.operators.sql.Database;
import dev.tributary.operators.warehouse.postgres.ledger.Bookkeeping;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.commit.Backlog;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Rollup;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What someone sees who opens the warehouse: its tables, their comments and their joins. */
class AnalystsTest {
    private static final String COLUMNS = "id int, shop_id int, amount numeric, at timestamptz";
    private static final TargetTable SHOP = table("shop", "id int, town text", dimension(false, ""));
    private static final TargetTable SALE = table("sale", COLUMNS, fact("at", "shop_id shop"));
    private static final String PLACES = "SELECT id, tableoid::regclass FROM sale";
    private static final String ENFORCING = "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'";

    private TestStar star;

    @BeforeEach
    void open() throws SQLException {
        star = new TestStar();
    }

    @AfterEach
    void close() throws SQLException {
        star.close();
    }

    /** The joins of sale, as a BI tool asks its driver for them. */
    private List<String> joins() throws SQLException {
        List<String> joins = new ArrayList<>();
        try (Connection connection = star.warehouse.destination.connect();
                ResultSet key = connection.getMetaData().getImportedKeys(null, "public", "sale")) {
            while (key.next()) {
                joins.add(key.getString("FKCOLUMN_NAME") + " " + key.getString("PKTABLE_NAME") + "."
                        + key.getString("PKCOLUMN_NAME"));
            }
        }
        return joins;
    }

    private String comment(String table, int column) throws SQLException {
        return star.warehouse
                .column("SELECT col_description('" + table + "'::regclass, " + column + ")")
                .get(0);
    }

    @Test
    void everyTableAndColumnSaysWhereItComesFromBelowWhatAnAnalystWrote() throws SQLException {
        TargetTable region = table("region", "id int, name text", Modelling.PLAIN);
        TargetTable shop =
                matched(table("shop", "id int, region_id int", dimension(true, "region_id region", "region")), "id");
        Rollup sums = rollup("sums", "shop.region_name", "avg amount, last amount", Rollup.Level.MONTH);
        star.publish(decided(region, shop, table("sale", COLUMNS, fact("at", "shop_id shop", sums))));

        assertThat(star.rows("""
                        SELECT relname, number FROM pg_class c,
                            LATERAL (SELECT 0 UNION SELECT attnum FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0) part (number)
                        WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND col_description(c.oid, number) IS NULL""")).isEmpty();
        assertThat(comment("sale", 0)).isEqualTo("Tributary: A fact. From a.sale, b.sale.");
        assertThat(comment("shop_history", 3))
                .isEqualTo("Tributary: A copy of region.name. From a.region.name, b.region.name.");
        assertThat(comment("shop", 2)).contains("Refers to region: (id) of a.region for the rows of a.shop;");

        star.warehouse.execute("COMMENT ON TABLE sale IS 'Net of tax'; COMMENT ON COLUMN sale.amount IS 'In €'");
        star.publish(decided(region, shop, table("sale", COLUMNS, Modelling.PLAIN)));

        assertThat(comment("sale", 0)).isEqualTo("Net of tax\nTributary: From a.sale, b.sale.");
        assertThat(comment("sale", 3)).isEqualTo("In €\nTributary: From a.sale.amount, b.sale.amount.");
    }

    @Test
    void aFactsKeysAreForeignKeysThatFollowTheRulesAndAreNeverChecked() throws SQLException {
        star.publish(decided(SHOP, SALE), star.put("a.shop", 1, 5, "Leeds"));
        star.publish(star.put("a.sale", 2, 1, 5, 1, "2023-01-05Z"));
        assertThat(joins()).containsExactly("shop_id_sk shop._sk");
        assertThat(star.rows(ENFORCING)).isEmpty();

        // As after a dump has been restored.
        star.warehouse.execute("ALTER TABLE shop ENABLE TRIGGER ALL");
        star.publish(star.remove("a.shop", 3, 5));
        assertThat(star.rows("SELECT d._source FROM sale JOIN shop d ON d._sk = shop_id_sk"))
                .containsExactly("+inferred.a");
        assertThat(star.rows(ENFORCING)).isEmpty();

        star.publish(decided(
                table("shop", "id int, town text", dimension(true, "")),
                table("sale", COLUMNS, fact("", "shop_id shop"))));
        assertThat(joins()).containsExactly("shop_id_sk shop_history._sk");
        assertThat(star.rows(PLACES)).containsExactly("1|sale");

        star.publish(decided(table("sale", COLUMNS, Modelling.PLAIN)));
        assertThat(joins()).isEmpty();
        assertThat(star.rows("SELECT to_regclass('shop') IS NULL")).containsExactly("true");
    }

    @Test
    void aUserWhoMayCreateNoSchemaKeepsItsPartitionsBesideTheFactAndDeclaresNothing() throws SQLException {
        star.warehouse.execute("""
                CREATE ROLE modest LOGIN; CREATE SCHEMA mart AUTHORIZATION modest;
                GRANT ALL ON SCHEMA tributary TO modest; GRANT ALL ON ALL TABLES IN SCHEMA tributary TO modest""");
        Destination mart = new Destination(
                new Database(star.warehouse.destination.database().url(), "modest", null), "mart", "modest");
        Bookkeeping.register(mart);

        try (Publisher publisher = Publisher.open(mart)) {
            publisher.publish(publisher.resume(Backlog.EMPTY).seal(1, List.of(decided(SHOP, SALE))), 1);
        }

        assertThat(star.rows("SELECT tablename FROM pg_tables WHERE schemaname ~ 'mart'"))
                .containsExactly("_calendar", "_sale_other", "sale", "shop");
        assertThat(star.rows(ENFORCING)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE VIEW v AS TABLE sale                   | _public_partitions._sale_all  | _public_partitions._sale_all
            CREATE VIEW v AS TABLE _sale_2023             | _public_partitions._sale_2023 | _public_partitions._sale_2024
            CREATE INDEX ON _sale_2024 (amount)           | _public_partitions._sale_2023 | _public_partitions._sale_2024
            UPDATE tributary.partition SET rows = 600000  | _public_partitions._sale_2023 | _public_partitions._sale_2024
            CREATE PUBLICATION p FOR TABLE _sale_2024     | _public_partitions._sale_2023 | _sale_2024
            """)
    void theYearsOfFormatOneLeaveTheSchemaAndAreMergedUnlessSomeoneReliesOnThem(String use, String first, String second)
            throws SQLException {
        Catalog now = decided(table("sale", COLUMNS, fact("at", ""))).catalog();
        star.publish(Committable.Decided.of(
                new Catalog(1, now.tables(), now.mappings(), List.of(), List.of(), 0, List.of(), List.of())));
        star.warehouse.execute("""
                ALTER TABLE _public_partitions._sale_other SET SCHEMA public; DROP SCHEMA _public_partitions;
                CREATE TABLE _sale_2023 PARTITION OF sale FOR VALUES FROM ('2023-01-01') TO ('2024-01-01');
                CREATE TABLE _sale_2024 PARTITION OF sale FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
                INSERT INTO tributary.partition VALUES
                    ('test', 'sale', '2023-01-01', '2024-01-01', 1), ('test', 'sale', '2024-01-01', '2025-01-01', 1);
                INSERT INTO sale (id, _source, _key, _batch, _date)
                VALUES (1, 'a.sale', 1, 1, '2023-05-01'), (2, 'a.sale', 2, 1, '2024-05-01'), (3, 'a.sale', 3, 1, NULL);
                """ + use);

        star.publish(Committable.Decided.of(now));

        assertThat(star.rows(PLACES)).containsExactly("1|" + first, "2|" + second, "3|_public_partitions._sale_other");
    }
}
