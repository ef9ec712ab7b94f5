package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestStar.hours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.operators.warehouse.postgres.merge.TestEntities.Numbers;
import dev.tributary.operators.warehouse.postgres.merge.TestEntities.Rule;
import dev.tributary.state.row.RowId;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What becomes of entities' numbers, histories and facts when their rows move. */
class SuccessionTest {
    private static final String VERSIONS = "SELECT _key, _sk, town, " + hours("_valid_from") + " AS since, "
            + hours("_valid_to") + " AS until FROM person_history WHERE _sk > 0";
    private static final int STEPS = Integer.getInteger("tributary.steps", 8);

    @ParameterizedTest
    @EnumSource
    void anEntityKeepsItsNumberWhenALesserRowJoinsOrItsLeastGoes(Numbers numbers) throws SQLException {
        try (TestEntities table = new TestEntities(Rule.LINK, numbers)) {
            table.change("b1 X Ely").visit("b1").publish();

            table.change("a1 X Ely", "a2 X Ely").publish();
            assertThat(table.numbered()).containsExactly("a1|1");
            table.change("a1").publish();
            assertThat(table.visits()).containsExactly("1|a2|Ely");

            // The row that was there first keeps the number, although the other had given the entity its key.
            table.change("a2 Y Rye").publish();
            assertThat(table.numbered()).hasSize(2).noneMatch("a2|1"::equals);
            assertThat(table.numbered().get(1)).startsWith(numbers == Numbers.HISTORY ? "b1|" : "b1|1");
            assertThat(table.visits()).containsExactly("1|b1|Ely");
            assertThat(table.merged()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SK", "GENERATED"})
    void theOlderNumberSurvivesAChainOfMergesAndSplitsGiveTheOthersBack(Numbers numbers) throws SQLException {
        try (TestEntities table = new TestEntities(Rule.LINK, numbers)) {
            table.change("b1 X Ely").visit("b1").publish();
            table.change("a2 Y Rye", "a3 Z Wye").visit("a2", "a3").publish();

            table.change("a3 Y Wye").publish();
            assertThat(table.merged()).containsExactly("a3|3|a2|2");
            table.change("b1 Y Ely").publish();
            assertThat(table.numbered()).containsExactly("a2|1");
            assertThat(table.merged()).containsExactly("a2|2|a2|1", "a3|3|a2|1");
            assertThat(table.visits()).containsExactly("1|a2|Rye", "2|a2|Rye", "3|a2|Rye");

            table.change("b1 X Ely").publish();
            assertThat(table.numbered()).containsExactly("a2|2", "b1|1");
            assertThat(table.merged()).containsExactly("a3|3|a2|2");
            assertThat(table.visits()).containsExactly("1|b1|Ely", "2|a2|Rye", "3|a2|Rye");

            table.change("a3").publish();
            table.change("a3 Z Wye").publish();
            assertThat(table.numbered()).containsExactly("a2|2", "a3|3", "b1|1");
            assertThat(table.merged()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SK", "GENERATED"})
    void aMatchedEntityKeepsItsNumberThroughACorrectionAMergeAndItsUndoing(Numbers numbers) throws SQLException {
        try (TestEntities table = new TestEntities(Rule.MATCH_ON, numbers)) {
            table.change("a1 X Ely", "a2 Y Rye", "b2 Y Rye").visit("a1", "b2").publish();

            table.change("a1 W Ely").publish();
            assertThat(table.numbered()).containsExactly("W|1", "Y|2");
            table.change("a1 Y Ely").publish();
            assertThat(table.merged()).containsExactly("Y|2|Y|1");
            assertThat(table.visits()).containsExactly("1|Y|Ely", "2|Y|Ely");

            table.change("a1 V Ely", "a2 U Rye").publish();
            assertThat(table.numbered()).containsExactly("U|3", "V|1", "Y|2");
            assertThat(table.visits()).containsExactly("1|V|Ely", "2|Y|Rye");
            assertThat(table.merged()).isEmpty();
        }
    }

    @Test
    void oneRowOfACrowdKeepsItsNumberWhichSurvivesTheCrowdsEnd() throws SQLException {
        try (TestEntities table = new TestEntities(Rule.MATCH_ON, Numbers.SK)) {
            TestStar star = table.star;
            RowId matched = new RowId(RowId.MATCHED + "person", "X");
            RowId first = new RowId(RowId.SINGLE + "person", "[\"a.person\",\"1\",\"X\"]");
            RowId second = new RowId(RowId.SINGLE + "person", "[\"a.person\",\"2\",\"X\"]");
            table.change("a1 X Ely", "a2 X Rye").visit("a2").publish();

            star.publish(
                    star.remove(matched, "person", 2),
                    star.put(first, "person", 2, 1, "X", "Ely"),
                    star.put(second, "person", 2, 2, "X", "Rye"));
            assertThat(table.numbered()).containsExactly(first.key() + "|1", second.key() + "|2");
            assertThat(table.visits()).containsExactly("1|" + second.key() + "|Rye");

            star.publish(
                    star.remove(first, "person", 3),
                    star.remove(second, "person", 3),
                    star.put(matched, "person", 3, 1, "X", "Ely"));
            assertThat(table.merged()).containsExactly(second.key() + "|2|X|1");
            assertThat(table.visits()).containsExactly("1|X|Ely");
        }
    }

    @Test
    void aLinkHoldsForAllTimeAndUndoingItLeavesNoFactWithTheOthersValues() throws SQLException {
        try (TestEntities table = new TestEntities(Rule.LINK, Numbers.HISTORY)) {
            table.change("b1 X Ely").visit("b1").publish();
            table.change("a1 Y Rye").visit("a1").publish();

            table.change("b1 X Hove").change("a1 X Rye").visit("b1").publish();
            table.change("a1 X Wye").visit("a1", "b1").publish();
            assertThat(table.star.rows(VERSIONS))
                    .containsExactly(
                            "a1|1|Ely|1|3", "a1|3|Hove|3|4", "a1|4|Rye|4|5", "a1|5|Wye|5|", "merged 1|2|Rye|2|4");
            assertThat(table.visits()).containsExactly("1|a1|Ely", "2|a1|Ely", "3|a1|Rye", "4|a1|Wye", "5|a1|Wye");
            assertThat(table.merged()).containsExactly("a1|2|a1|5");

            table.change("a1 Y Wye").publish();
            assertThat(table.visits()).containsExactly("1|b1|Ely", "2|a1|Rye", "3|b1|Hove", "4|a1|Rye", "5|b1|Hove");
            assertThat(table.star.rows("SELECT person_town, count FROM visit_n"))
                    .containsExactly("Ely|1", "Hove|2", "Rye|2");
            assertThat(table.merged()).isEmpty();
        }
    }

    @Test
    void theFactsOfADeletedRowFollowItsEntityThroughAMergeAndBack() throws SQLException {
        try (TestEntities table = new TestEntities(Rule.LINK, Numbers.HISTORY)) {
            table.change("a1 X Ely", "a2 Y Rye", "b2 Y Rye").visit("a2").publish();
            table.change("a2").publish();
            assertThat(table.visits()).containsExactly("1|b2|Rye");

            table.change("b2 X Rye").publish();
            assertThat(table.visits()).containsExactly("1|a1|Ely");
            table.change("b2 Y Rye").publish();
            assertThat(table.visits()).containsExactly("1|b2|Rye");
            assertThat(table.numbered()).containsExactly("a1|1", "b2|2");
        }
    }

    @ParameterizedTest
    @EnumSource
    void numbersSurviveAddingAndRemovingLink(Numbers numbers) throws SQLException {
        try (TestEntities table = new TestEntities(Rule.NONE, numbers)) {
            table.change("a1 X Ely", "a2 Y Rye", "b3 X Wye").visit("b3").publish();

            table.revise(Rule.LINK);
            assertThat(table.numbered()).containsExactly("a1|1", "a2|2");
            assertThat(table.merged()).containsExactly("3|3|a1|1");
            assertThat(table.visits()).containsExactly("1|a1|Ely");

            table.revise(Rule.MATCH_ON);
            assertThat(table.numbered()).containsExactly("X|1", "Y|2");

            table.revise(Rule.LINK);
            table.revise(Rule.NONE);
            assertThat(table.numbered()).containsExactly("1|1", "2|2", "3|3");
            assertThat(table.merged()).isEmpty();
            assertThat(table.visits()).containsExactly("1|3|Wye");
        }
    }

    /** A row's towns have its name, so a fact shows whose values it has. */
    @ParameterizedTest
    @CsvSource({
        "LINK, SK",
        "LINK, HISTORY",
        "LINK, GENERATED",
        "MATCH_ON, SK",
        "MATCH_ON, HISTORY",
        "MATCH_ON, GENERATED"
    })
    void afterAnyMovesEachFactHasItsOwnRowsEntity(Rule rule, Numbers numbers) throws SQLException {
        Random random = new Random(Integer.getInteger("tributary.seed", 17));
        List<String> rows = List.of("a1", "a2", "a3", "b1", "b2", "b3");
        List<String> visitors = new ArrayList<>();
        try (TestEntities table = new TestEntities(rule, numbers)) {
            table.change(rows.stream().map(row -> row + " " + row + " " + row).toArray(String[]::new));
            for (int step = 0; step < STEPS; step++) {
                for (int i = random.nextInt(3); i >= 0; i--) {
                    String row = rows.get(random.nextInt(rows.size()));
                    boolean deleted = step > 0 && random.nextInt(6) == 0;
                    table.change(deleted ? row : row + " G" + random.nextInt(4) + " " + row + "-" + step);
                    if (!deleted) {
                        table.visit(row);
                        visitors.add(row);
                    }
                }
                table.publish();
                checkNumbers(table, numbers);
                if (rule == Rule.LINK || numbers != Numbers.HISTORY) {
                    checkVisits(table, visitors);
                }
            }
        }
    }

    private static void checkVisits(TestEntities table, List<String> visitors) throws SQLException {
        List<String> visits = table.visits();
        for (int i = 0; i < visitors.size(); i++) {
            String row = visitors.get(i);
            if (table.people.containsKey(row)) {
                String lead = (i + 1) + "|" + table.entityOf(row).key() + "|";
                assertThat(visits).as("%s", table.people).anyMatch(visit -> visit.startsWith(lead), lead);
                String shown = visits.stream()
                        .filter(visit -> visit.startsWith(lead))
                        .findAny()
                        .orElseThrow()
                        .substring(lead.length(), lead.length() + 2);
                if (table.people.containsKey(shown)) {
                    assertThat(table.entityOf(shown))
                            .as("%s in %s", lead, visits)
                            .isEqualTo(table.entityOf(row));
                }
            }
        }
    }

    private static void checkNumbers(TestEntities table, Numbers numbers) throws SQLException {
        String own = numbers == Numbers.GENERATED ? "id" : "_sk";
        String kept = numbers == Numbers.GENERATED ? "number" : "sk";
        assertThat(table.star.rows(
                        "SELECT " + own + " FROM person UNION ALL SELECT " + kept + " FROM tributary.merged"))
                .doesNotHaveDuplicates()
                .doesNotContain("");
        assertThat(table.star.rows("SELECT m.* FROM tributary.merged m JOIN person p ON p._key = into_key WHERE p."
                        + own + " IS DISTINCT FROM into_" + kept))
                .isEmpty();
        if (numbers == Numbers.GENERATED) {
            return;
        }
        String versions = numbers == Numbers.HISTORY ? "person_history" : "person";
        assertThat(table.star.rows("SELECT person_town, count FROM visit_n"))
                .isEqualTo(table.star.rows("SELECT town, count(*) FROM visit LEFT JOIN " + versions
                        + " ON _sk = person_id_sk GROUP BY 1"));
        if (numbers == Numbers.HISTORY) {
            assertThat(table.star.rows("SELECT _key, _sk, town FROM person_history WHERE _valid_to IS NULL"))
                    .isEqualTo(table.star.rows("SELECT _key, _sk, town FROM person"));
            assertThat(table.star.rows("SELECT * FROM (SELECT *, _valid_from - lag(coalesce(_valid_to, '3000-01-01'))"
                            + " OVER (PARTITION BY _source, _key ORDER BY _valid_from) AS gap FROM person_history) v"
                            + " WHERE gap IS DISTINCT FROM _gap OR gap < '0' OR _valid_to <= _valid_from"))
                    .isEmpty();
        }
    }
}
