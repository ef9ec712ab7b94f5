package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestStar.decided;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.dimension;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.fact;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.reconformed;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.rollup;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Rollup;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FactTest {
    private static final String SALE = "id int, shop_id int, amount double, at timestamptz";
    private static final TargetTable SHOP = table("shop", "id int, town text", dimension(false, ""));
    private static final String PLACES = "SELECT id, relname FROM sale JOIN pg_class c ON c.oid = sale.tableoid";

    private static final String OUTGROW = "UPDATE tributary.partition SET rows = 1000001";

    private TestStar star;

    @BeforeEach
    void open() throws SQLException {
        star = new TestStar();
    }

    @AfterEach
    void close() throws SQLException {
        star.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInferredMemberIsCompletedUnderItsKeyAndANullGetsTheUnknownOne(boolean history) throws SQLException {
        String joined = "SELECT s.id, shop_id_sk, d._source, d.id, town FROM sale s JOIN shop d ON d._sk = shop_id_sk";
        star.publish(
                decided(
                        table("shop", "id int, town text", dimension(history, "")),
                        table("sale", SALE, fact("at", "shop_id shop", rollup("n", "shop.town", "count")))),
                star.put("a.sale", 1, 1, 5, 1, null),
                star.put("a.sale", 1, 2, null, 1, null));
        assertThat(star.rows(joined)).containsExactly("1|1|+inferred.a|5|", "2|0|+unknown||");

        star.publish(star.put("a.shop", 2, 5, "Leeds"), star.put("b.shop", 2, 5, "Lyon"));

        assertThat(star.rows(joined)).containsExactly("1|1|a.shop|5|Leeds", "2|0|+unknown||");
        assertThat(star.rows("SELECT shop_town, count FROM sale_n")).containsExactly("Leeds|1", "|1");
    }

    @Test
    void aReferenceLooksInTheNamedSourceAndComparesOtherTypesAsText() throws SQLException {
        star.publish(
                decided(SHOP, table("sale", "id int, shop_id text", fact("", "shop_id shop id a"))),
                star.put("a.shop", 1, 5, "Leeds"),
                star.put("b.shop", 1, 5, "Lyon"),
                star.put("b.sale", 1, 1, "5"),
                star.put("b.sale", 1, 2, "it's ?"),
                star.put("b.sale", 1, 3, "x".repeat(9000)));

        assertThat(star.rows("SELECT s.id, d._source, d.id, town FROM sale s JOIN shop d ON d._sk = shop_id_sk"))
                .containsExactly("1|a.shop|5|Leeds", "2|+inferred.a||", "3|+inferred.a||");
    }

    @Test
    void partitionsAndTheCalendarGrowAndRowsMoveWithTheirTimeAndTheZone() throws SQLException {
        Rollup yearly = rollup("n", "", "count", Rollup.Level.YEAR);
        star.publish(
                decided(table("sale", SALE, fact("at", "", yearly))),
                star.put("a.sale", 1, 1, 1, 1, "2023-12-31 22:30Z"),
                star.put("a.sale", 1, 2, 1, 1, "2023-05-01Z"),
                star.put("a.sale", 1, 3, 1, 1, "infinity"),
                star.put("a.sale", 1, 4, 1, 1, "no time"));
        assertThat(star.rows(PLACES)).containsExactly("1|_sale_all", "2|_sale_all", "3|_sale_other");
        star.warehouse.execute(OUTGROW);
        star.publish(star.put("a.sale", 2, 2, 1, 1, "2020-02-29Z"));
        assertThat(star.rows(PLACES)).containsExactly("1|_sale_2023", "2|_sale_2020", "3|_sale_other");
        assertThat(star.rows("SELECT key FROM tributary.quarantine")).containsExactly("4");

        star.publish(decided(table("sale", SALE, fact("at EET", "", yearly))));

        assertThat(star.rows(PLACES)).containsExactly("1|_sale_2024", "2|_sale_2020", "3|_sale_other");
        assertThat(star.rows("SELECT year, count FROM sale_n_by_year"))
                .containsExactly("2020-01-01|1", "2024-01-01|1", "|1");
        assertThat(star.rows("SELECT year, count(*) FROM _calendar GROUP BY 1"))
                .containsExactly("2020|366", "2023|365", "2024|366");
        assertThat(star.rows("SELECT * FROM _calendar WHERE _date = '2023-01-01'"))
                .containsExactly("2023-01-01|2023|1|1|1|January|Sunday|7|1|2022|52|true");
    }

    @Test
    void aZonelessTimeIsInItsSourcesZoneOrElseInTheCalendars() throws SQLException {
        Modelling zoned = new Modelling(
                Modelling.Part.FACT,
                false,
                new Modelling.Time("at", "Europe/Paris", Map.of("a", "America/Chicago")),
                List.of(),
                List.of(),
                List.of());
        star.publish(
                decided(table("sale", "id int, at timestamp", zoned)),
                star.put("a.sale", 1, 1, "2024-06-01 23:30"),
                star.put("b.sale", 1, 1, "2024-06-01 23:30"));

        assertThat(star.rows("SELECT _source, _date FROM sale"))
                .containsExactly("a.sale|2024-06-02", "b.sale|2024-06-01");
    }

    @Test
    void aLargeFactIsSplitIntoYearsAFullYearIntoMonthsAndAFullMonthIntoDays() throws SQLException {
        String fill = "UPDATE tributary.partition SET rows = %d WHERE first_day = '2023-01-01'";
        star.publish(
                decided(table("sale", SALE, fact("at", ""))),
                star.put("a.sale", 1, 1, 1, 1, "2023-01-05Z"),
                star.put("a.sale", 1, 2, 1, 1, "2023-03-05Z"));
        star.warehouse.execute(OUTGROW);
        star.publish(star.put("a.sale", 1, 2, 1, 2, "2023-03-05Z"));
        assertThat(star.rows(PLACES)).containsExactly("1|_sale_2023", "2|_sale_2023");

        star.warehouse.execute(fill.formatted(1_000_000));
        star.publish(star.put("a.sale", 2, 3, 1, 1, "2023-01-06Z"));
        assertThat(star.rows(PLACES)).containsExactly("1|_sale_2023_01", "2|_sale_2023_03", "3|_sale_2023_01");

        star.warehouse.execute(fill.formatted(20_000_000));
        star.publish(star.put("a.sale", 3, 4, 1, 1, "2023-01-06Z"), star.put("a.sale", 3, 5, 1, 1, "2023-07-01Z"));
        assertThat(star.rows(PLACES))
                .containsExactly(
                        "1|_sale_2023_01_05",
                        "2|_sale_2023_03",
                        "3|_sale_2023_01_06",
                        "4|_sale_2023_01_06",
                        "5|_sale_2023_07");
    }

    @Test
    void aLoadedTableBecomesAFactAndPlainAgainWithItsViewsIndexesAndGrants() throws SQLException {
        TargetTable plain = table("sale", SALE, Modelling.PLAIN);
        star.publish(
                decided(SHOP, plain),
                star.put("a.shop", 1, 5, "Leeds"),
                star.put("a.sale", 1, 1, 5, 2.5, "2023-01-05Z"),
                star.put("a.sale", 1, 2, 6, 1, "2024-01-05Z"));
        star.warehouse.execute(
                "CREATE VIEW takings AS SELECT sum(amount) FROM sale; CREATE INDEX mine ON sale (amount); GRANT SELECT ON sale, takings TO PUBLIC; COMMENT ON TABLE sale IS 'ours'");
        String belongings =
                "SELECT sum, has_table_privilege('public', 'sale', 'SELECT'), has_table_privilege('public', 'takings', 'SELECT'), to_regclass('mine'), split_part(obj_description('sale'::regclass), chr(10), 1) FROM takings";

        star.publish(
                decided(
                        SHOP,
                        table(
                                "sale",
                                SALE,
                                fact(
                                        "at",
                                        "shop_id shop",
                                        rollup("sums", "shop.town", "sum amount", Rollup.Level.MONTH)))),
                star.put("a.sale", 2, 3, 5, 4, "2023-01-09Z"));
        assertThat(star.rows(PLACES)).containsExactly("1|_sale_all", "2|_sale_all", "3|_sale_all");
        assertThat(star.rows("SELECT month, shop_town, sum FROM sale_sums_by_month"))
                .containsExactly("2023-01-01|Leeds|6.5", "2024-01-01||1");
        assertThat(star.rows(belongings)).containsExactly("7.5|true|true|mine|ours");

        star.publish(decided(SHOP, plain), star.put("a.sale", 3, 3, 5, 5, null));
        assertThat(star.rows(belongings)).containsExactly("8.5|true|true|mine|ours");
        assertThat(star.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                .containsExactly("_calendar", "sale", "shop");
        assertThat(star.rows("SELECT _source FROM shop")).containsExactly("+unknown", "a.shop");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"CREATE MATERIALIZED VIEW m AS SELECT id FROM sale", "CREATE POLICY p ON sale USING (true)"})
    void aTableThatCannotBeMadeAnewKeepsItsLayoutAndStaysRight(String obstacle) throws SQLException {
        TargetTable plain = table("sale", SALE, Modelling.PLAIN);
        TargetTable fact = table("sale", SALE, fact("at", "", rollup("n", "", "count", Rollup.Level.YEAR)));
        star.publish(decided(plain), star.put("a.sale", 1, 1, 1, 1, "2023-01-05Z"));
        star.warehouse.execute(obstacle);
        star.publish(decided(fact), star.put("a.sale", 2, 1, 1, 1, "2024-01-05Z"));
        assertThat(star.rows("SELECT tableoid::regclass, _date, (SELECT year FROM sale_n_by_year) FROM sale"))
                .containsExactly("sale|2024-01-05|2024-01-01");

        star.publish(decided(plain));
        star.warehouse.execute("DROP MATERIALIZED VIEW IF EXISTS m; DROP POLICY IF EXISTS p ON sale");
        star.publish(decided(fact));
        star.warehouse.execute(obstacle);
        star.publish(decided(plain), star.put("a.sale", 3, 1, 1, 9, "2025-01-05Z"));
        assertThat(star.rows("SELECT tableoid::regclass, amount FROM sale"))
                .containsExactly("_public_partitions._sale_other|9");
    }

    @Test
    void sumsOfFloatsLeaveNoResidueAndRecoverFromNaN() throws SQLException {
        star.publish(
                decided(table("sale", SALE, fact("", "", rollup("all", "", "sum amount, count amount")))),
                star.put("a.sale", 1, 1, 1, 0.1, null),
                star.put("a.sale", 1, 2, 1, 1e30, null),
                star.put("a.sale", 1, 3, 1, null, null));
        star.publish(star.put("a.sale", 2, 2, 1, 0.2, null));
        assertThat(star.rows("SELECT sum, count FROM sale_all")).containsExactly("0.3|2");
        star.publish(star.put("a.sale", 3, 3, 1, "NaN", null));
        assertThat(star.rows("SELECT sum FROM sale_all")).containsExactly("NaN");

        star.publish(star.remove("a.sale", 4, 3));
        assertThat(star.rows("SELECT sum, count FROM sale_all")).containsExactly("0.3|2");
    }

    @Test
    void keysDatesAndRollupsFollowColumnsThatAreRetypedAndReordered() throws SQLException {
        Modelling rules = fact(
                "at",
                "shop_id shop",
                rollup("sums", "shop.town", "sum amount, max amount", Rollup.Level.DAY, Rollup.Level.YEAR));
        star.publish(
                decided(SHOP, table("sale", "id int, shop_id text, amount numeric, at timestamp", rules)),
                star.put("a.shop", 1, 5, "Leeds"),
                star.put("a.sale", 1, 1, "05", "2.0", "2023-01-05 10:00"));
        assertThat(star.rows("SELECT shop_town, sum FROM sale_sums_by_year")).containsExactly("|2.0");

        star.publish(
                decided(SHOP, table("sale", "id int, at date, amount int, shop_id int", rules)),
                reconformed(star.put("a.sale", 1, 1, "2023-01-05", 2, 5)));

        assertThat(star.rows("SELECT year, shop_town, sum, max FROM sale_sums_by_year"))
                .containsExactly("2023-01-01|Leeds|2|2");
        assertThat(star.rows("SELECT _source FROM shop")).containsExactly("+unknown", "a.shop");
    }

    @Test
    void aRowWithoutAKeyThatIsReplacedByAnEditLeavesEarlierFactsTheirVersion() throws SQLException {
        RowId first = new RowId("a.shop", "hash1");
        Object before = TestStar.START.plus(Duration.ofHours(3));
        Object after = TestStar.START.plus(Duration.ofHours(9));
        star.publish(
                decided(
                        table("shop", "id int, town text", dimension(true, "")),
                        table("sale", SALE, fact("at", "shop_id shop"))),
                star.put(first, "shop", 1, 5, "Leeds"),
                star.put("a.sale", 1, 1, 5, 1, before),
                star.put("a.sale", 1, 2, 5, 1, after));

        star.publish(star.remove(first, "shop", 6), star.put(new RowId("a.shop", "hash2"), "shop", 6, 5, "York"));

        assertThat(star.rows("SELECT s.id, town FROM sale s JOIN shop_history d ON d._sk = shop_id_sk"))
                .containsExactly("1|Leeds", "2|York");
    }

    @Test
    void aFactReachesADimensionThroughAnEntityAndFollowsItsSourceRows() throws SQLException {
        RowId one = new RowId(RowId.MATCHED + "till", "T1");
        RowId two = new RowId(RowId.MATCHED + "till", "T2");
        RowId row = new RowId("a.till", "1");
        String towns = "SELECT town FROM sale s JOIN shop d ON d._sk = shop_id_sk";
        star.publish(
                decided(
                        SHOP,
                        TestStar.matched(
                                table("till", "id int, code text, shop_id int", TestStar.plain("shop_id shop")),
                                "code"),
                        table("sale", "id int, till_id int", fact("", "till_id till"))),
                star.put("a.shop", 1, 5, "Leeds"),
                star.put("b.shop", 1, 6, "Lyon"),
                star.put("a.sale", 1, 1, 1),
                star.put(row, "_till_rows", 1, one.source(), "T1", 1, "T1", 5),
                star.put(one, "till", 1, 1, "T1", 5),
                star.put(new RowId("b.till", "2"), "_till_rows", 1, two.source(), "T2", 2, "T2", 6),
                star.put(two, "till", 1, 2, "T2", 6));
        assertThat(star.rows(towns)).containsExactly("Leeds");

        star.publish(
                star.put(row, "_till_rows", 2, two.source(), "T2", 1, "T2", null),
                star.remove(one, "till", 2),
                star.put(two, "till", 2, 1, "T2", 6));

        assertThat(star.rows(towns)).containsExactly("Lyon");
    }

    @Test
    void namesStayNames() throws SQLException {
        String odd = "x\"';?${y}%s";
        star.publish(
                decided(
                        table(odd + "d", "id int, " + odd + " text", dimension(true, "")),
                        table(
                                odd,
                                "id int, " + odd + " int, at date",
                                fact(
                                        "at",
                                        odd + " " + odd + "d",
                                        rollup(
                                                "r",
                                                odd + "." + odd,
                                                "last " + odd,
                                                Rollup.Level.DAY,
                                                Rollup.Level.MONTH)))),
                star.put("a." + odd, 1, 1, 5, "2023-01-05"));
        star.publish(star.put("a." + odd + "d", 1, 5, odd));

        assertThat(star.rows("SELECT " + Sql.quote(odd + "_" + odd) + ", last FROM " + Sql.quote(odd + "_r_by_month")))
                .containsExactly(odd + "|5");
    }
}
