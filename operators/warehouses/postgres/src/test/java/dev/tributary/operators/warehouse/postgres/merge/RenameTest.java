package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestStar.dimension;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.fact;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.matched;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.plain;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.reconformed;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.rollup;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.model.Clustering;
import dev.tributary.state.model.Feature;
import dev.tributary.state.model.Model;
import dev.tributary.state.model.Selection;
import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.Rollup;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A new name is a rename. The changes are those that the job sends: out of the old table, and into the new. */
class RenameTest {
    private final TestStar star = new TestStar();

    RenameTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        star.close();
    }

    private static Committable decided(TargetTable... tables) {
        return Committable.Decided.of(TestCatalog.of(tables));
    }

    private RowChange put(int source, String target, int hour, Object... cells) {
        return star.put(new RowId("a.s" + source, cells[0].toString()), target, hour, cells);
    }

    /** A row is conformed again, and goes from one table to another. */
    private List<RowChange> moved(int source, String from, String to, Object... cells) {
        RowChange out = star.remove(new RowId("a.s" + source, cells[0].toString()), from, 0);
        RowChange in = put(source, to, 0, cells);
        return from.equals(to) ? List.of(reconformed(in)) : List.of(reconformed(out), reconformed(in));
    }

    @SafeVarargs
    private void revise(Committable decided, List<RowChange>... changes) throws SQLException {
        List<RowChange> all = new ArrayList<>();
        for (List<RowChange> some : changes) {
            all.addAll(some);
        }
        star.publish(decided, all.toArray(RowChange[]::new));
    }

    private List<String> relations() throws SQLException {
        return star.rows(
                "SELECT relname FROM pg_class WHERE relnamespace::regnamespace::text ~ 'public' AND relkind IN ('r', 'p')");
    }

    /** A fact, a dimension with history, and a table that it flattens, with {@code x} after every name. */
    private static Committable clinic(String x) {
        UnaryOperator<String> named = text -> text.replace("~", x);
        return decided(
                table(named.apply("town~"), named.apply("id~ int, name~ text"), plain("")),
                table(
                        named.apply("person~"),
                        named.apply("id~ int, sex~ text, home~ int"),
                        dimension(true, named.apply("home~ town~"), named.apply("town~"))),
                table(
                        named.apply("visit~"),
                        named.apply("id~ int, who~ int, at~ timestamp, fee~ int"),
                        fact(
                                named.apply("at~"),
                                named.apply("who~ person~"),
                                rollup(
                                        "fees",
                                        named.apply("person~.sex~, who~.town~.name~, who~_sk"),
                                        named.apply("sum fee~"),
                                        Rollup.Level.YEAR))));
    }

    private void renameClinic(String from, String to) throws SQLException {
        revise(
                clinic(to),
                moved(0, "town" + from, "town" + to, 1, "Ely"),
                moved(1, "person" + from, "person" + to, 1, "M", 1),
                moved(2, "visit" + from, "visit" + to, 1, 1, "2023-12-25 01:30", 10),
                moved(2, "visit" + from, "visit" + to, 2, 1, "2024-01-05", 20),
                moved(2, "visit" + from, "visit" + to, 3, 9, "2024-01-05", 40));
    }

    @Test
    void aWholeStarIsRenamedAndBackWithItsHistoryKeysPartitionsAndViews() throws SQLException {
        star.publish(
                clinic(""),
                put(0, "town", 1, 1, "Ely"),
                put(1, "person", 1, 1, "F", 1),
                put(1, "person", 2, 1, "M", 1),
                put(2, "visit", 2, 1, 1, "2023-12-25 01:30", 10),
                put(2, "visit", 2, 2, 1, "2024-01-05", 20),
                put(2, "visit", 2, 3, 9, "2024-01-05", 40));
        star.warehouse.execute("""
                CREATE VIEW v AS SELECT h.*, v.fee, v.who_sk FROM visit v JOIN person_history h ON h._sk = v.who_sk;
                CREATE MATERIALIZED VIEW m AS SELECT person_sex, who_town_name, who_sk, sum FROM visit_fees_by_year;
                CREATE INDEX mine ON person (sex); COMMENT ON COLUMN person.sex IS 'as stated';
                GRANT SELECT (sex) ON person TO PUBLIC""");
        String seen = "SELECT sex, town_name, fee, who_sk, _valid_from, _valid_to FROM v";
        List<String> rows = star.rows(seen);
        List<String> totals = star.rows("SELECT * FROM m");
        List<String> relations = relations();
        String indexes = "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'";
        List<String> starIndexes = star.rows(indexes + " AND indexname LIKE '_star%'");
        assertThat(totals).containsExactly("F|Ely|1|10", "M|Ely|2|20", "||3|40");

        renameClinic("", "2");
        star.warehouse.execute("REFRESH MATERIALIZED VIEW m");
        assertThat(star.rows(seen)).isEqualTo(rows);
        assertThat(star.rows("SELECT * FROM m")).isEqualTo(totals);
        assertThat(star.rows("SELECT person2_sex2, who2_town2_name2, who2_sk, sum FROM visit2_fees_by_year"))
                .isEqualTo(totals);
        assertThat(star.rows("SELECT _sk, sex2, town2_name2, _key, _former FROM person2_history"))
                .containsExactly("0||||", "1|F|Ely|1|", "2|M|Ely|1|", "3|||id2=9|");
        assertThat(relations()).hasSameSizeAs(relations).contains("_visit2_all", "_visit2_other");
        assertThat(star.rows(indexes + " AND indexname = 'mine'").get(0)).endsWith("person2 USING btree (sex2)");
        assertThat(
                        star.rows(
                                "SELECT col_description('person2'::regclass, 2), has_column_privilege('public', 'person2', 'sex2', 'SELECT')"))
                .singleElement()
                .asString()
                .startsWith("as stated\nTributary: From ")
                .endsWith("|true");

        renameClinic("2", "");
        assertThat(relations()).isEqualTo(relations);
        assertThat(star.rows(indexes + " AND indexname LIKE '_star%'")).isEqualTo(starIndexes);
        assertThat(star.rows(seen)).isEqualTo(rows);

        renameClinic("", "3");
        star.restart(false);
        star.publish(
                put(1, "person3", 3, 9, "F", 1),
                put(1, "person3", 3, 5, "F", 1),
                put(2, "visit3", 3, 4, 5, "2025-01-05", 80));
        assertThat(star.rows("SELECT person3_sex3, who3_sk, sum FROM visit3_fees_by_year"))
                .containsExactly("F|1|10", "F|3|40", "F|4|80", "M|2|20");
        assertThat(star.rows("SELECT table_name, rows FROM tributary.partition"))
                .containsExactly("visit3|4");
    }

    @Test
    void swappedNamesAreSwappedAlsoWithANewType() throws SQLException {
        star.publish(
                decided(
                        table("t", "id int, a int, b text", dimension(true, "")),
                        table("u", "id int", dimension(false, ""))),
                put(0, "t", 1, 1, 10, "old"),
                put(0, "t", 2, 1, 20, "new"),
                put(1, "u", 1, 7));
        star.warehouse.execute(
                "CREATE VIEW v AS SELECT a, b FROM t_history WHERE _sk > 0; CREATE VIEW w AS SELECT id, _sk FROM u");

        revise(
                decided(
                        table("u", "id int, b numeric, a text", dimension(true, "")),
                        table("t", "id int", dimension(false, ""))),
                moved(0, "t", "u", 1, 20, "new"),
                moved(1, "u", "t", 7));

        assertThat(star.rows("SELECT * FROM v")).containsExactly("10|old", "20|new");
        assertThat(star.rows("SELECT b, a, pg_typeof(b), _former FROM u_history WHERE _valid_to IS NOT NULL"))
                .containsExactly("10|old|numeric|");
        assertThat(star.rows("SELECT * FROM w"))
                .containsExactly("7|1", "|0")
                .isEqualTo(star.rows("SELECT id, _sk FROM t"));
    }

    @Test
    void aHistoryOfFormatOneIsUpgradedInTheTransactionThatRenamesIt() throws SQLException {
        Catalog old = ((Committable.Decided) decided(table("t", "id int, a int", dimension(true, "")))).catalog();
        star.publish(
                Committable.Decided.of(new Catalog(
                        old.revision(), old.tables(), old.mappings(), List.of(), List.of(), 0, List.of(), List.of())),
                put(0, "t", 1, 1, 10),
                put(0, "t", 2, 1, 20));
        star.warehouse.execute("ALTER TABLE t_history DROP _gap");

        revise(decided(table("u", "id int, b int", dimension(true, ""))), moved(0, "t", "u", 1, 20));

        assertThat(star.rows("SELECT b, _gap FROM u_history WHERE _sk > 0")).containsExactly("10|", "20|00:00:00");
    }

    @Test
    void changesUnderTheOldNameBecomeVersionsAndRowsThatDoNotArriveGo() throws SQLException {
        star.publish(
                decided(table("t", "id int, a text", dimension(true, ""))),
                put(0, "t", 1, 1, "first"),
                put(0, "t", 1, 2, "filtered"));
        star.seal(List.of(star.warehouse.prepare(put(0, "t", 2, 1, "second"), put(0, "t", 3, 1, "third"))));

        revise(decided(table("u", "id int, b text", dimension(true, ""))), moved(0, "t", "u", 1, "third"));

        assertThat(star.rows("SELECT b, " + TestStar.hours("_valid_from") + " FROM u_history WHERE id = 1"))
                .containsExactly("first|1", "second|2", "third|3");
        assertThat(star.rows("SELECT b FROM u WHERE _sk > 0")).containsExactly("third");
    }

    @Test
    void entitiesKeepTheirKeysAndVersions() throws SQLException {
        RowId row = new RowId("a.s0", "1");
        RowId was = new RowId("+matched.t", "x");
        RowId now = new RowId("+matched.u", "x");
        star.publish(
                decided(matched(table("t", "id int, mail text, town text", dimension(true, "")), "mail")),
                star.put(row, "_t_rows", 1, was.source(), "x", 1, "x", "Ely"),
                star.put(was, "t", 1, 1, "x", "Ely"));
        star.publish(
                star.put(row, "_t_rows", 2, was.source(), "x", 1, "x", "Rye"), star.put(was, "t", 2, 1, "x", "Rye"));

        // The two entities are in different subtasks, so the new one may have the lower numbers.
        revise(
                decided(matched(table("u", "id int, email text, town text", dimension(true, "")), "email")),
                Stream.of(
                                star.remove(row, "_t_rows", 2),
                                star.put(row, "_u_rows", 2, now.source(), "x", 1, "x", "Rye"),
                                star.put(now, "u", 2, 1, "x", "Rye"),
                                star.remove(was, "t", 2))
                        .map(TestStar::reconformed)
                        .toList());

        assertThat(star.rows("SELECT _sk, _source, email, town, _valid_to IS NULL FROM u_history WHERE _sk > 0"))
                .containsExactly("1|+matched.u|x|Ely|false", "2|+matched.u|x|Rye|true");
        assertThat(star.rows("SELECT _sk, _entity_source FROM u JOIN _u_rows ON _entity_key = u._key"))
                .containsExactly("2|+matched.u");
        assertThat(relations()).containsExactly("_u_rows", "u", "u_history");
    }

    @Test
    void aMergeIsUndoneUnderTheNewNameAndForgottenWithTheDimension() throws SQLException {
        String columns = "id int, mail text";
        RowId first = new RowId("a.s0", "1");
        RowId second = new RowId("a.s0", "2");
        String merged = "SELECT table_name, source, sk, into_source, into_sk FROM tributary.merged";
        star.publish(
                decided(matched(table("t", columns, dimension(false, "")), "mail")),
                star.put(first, "_t_rows", 1, "+matched.t", "x", 1, "x"),
                star.put(second, "_t_rows", 1, "+matched.t", "y", 2, "y"),
                star.put(new RowId("+matched.t", "x"), "t", 1, 1, "x"),
                star.put(new RowId("+matched.t", "y"), "t", 1, 2, "y"));
        star.publish(
                star.put(second, "_t_rows", 2, "+matched.t", "x", 2, "x"),
                star.remove(new RowId("+matched.t", "y"), "t", 2));

        revise(
                decided(matched(table("u", columns, dimension(false, "")), "mail")),
                Stream.<RowChange>of(
                                star.put(first, "_u_rows", 2, "+matched.u", "x", 1, "x"),
                                star.put(second, "_u_rows", 2, "+matched.u", "x", 2, "x"),
                                star.put(new RowId("+matched.u", "x"), "u", 2, 1, "x"))
                        .map(TestStar::reconformed)
                        .toList());
        assertThat(star.rows(merged)).containsExactly("u|+matched.u|2|+matched.u|1");

        RowId apart = new RowId("+matched.u", "z");
        star.publish(star.put(second, "_u_rows", 3, "+matched.u", "z", 2, "z"), star.put(apart, "u", 3, 2, "z"));
        assertThat(star.rows("SELECT _key, _sk FROM u WHERE _sk > 0")).containsExactly("x|1", "z|2");

        star.publish(star.put(second, "_u_rows", 4, "+matched.u", "x", 2, "x"), star.remove(apart, "u", 4));
        assertThat(star.rows(merged)).hasSize(1);
        revise(decided(matched(table("u", columns, TestStar.plain("")), "mail")), List.of());
        assertThat(star.rows(merged)).isEmpty();
    }

    @Test
    void aModelAndItsCoreViewCarryOn() throws SQLException {
        Optimization both = new Optimization(new Optimization.Reduce(0.9), new Optimization.Cluster(2));
        TargetTable was =
                new TargetTable("t", table("t", "a int, b int", plain("")).columns(), both);
        Model model = new Model(
                "m",
                was,
                2,
                new Selection(List.of("a"), List.of("b"), 1, null),
                new Clustering(List.of(new Feature(0, "a", 0, 1)), List.of(List.of(0.0), List.of(9.0)), 0));
        star.publish(decided(was), put(0, "t", 1, 1, 2), put(0, "t", 1, 9, 18));
        star.publish(new Committable.Trained("t", 1, model));
        star.warehouse.execute("CREATE MATERIALIZED VIEW m AS SELECT a, _cluster FROM t_core");

        revise(
                decided(new TargetTable(
                        "u", table("u", "c int, d int", plain("")).columns(), both)),
                moved(0, "t", "u", 1, 2),
                moved(0, "t", "u", 9, 18));

        star.warehouse.execute("REFRESH MATERIALIZED VIEW m");
        assertThat(star.rows("SELECT * FROM m")).containsExactly("1|0", "9|1");
        assertThat(star.rows("SELECT * FROM u_core WHERE c = 9")).containsExactly("9|1|a.s0|9");
        assertThat(star.rows("SELECT table_name, kept[1] FROM tributary.model")).containsExactly("u|c");
    }
}
