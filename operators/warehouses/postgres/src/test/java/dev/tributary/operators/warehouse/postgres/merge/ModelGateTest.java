package dev.tributary.operators.warehouse.postgres.merge;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowChange;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.GroupRules;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The model's constraints and numbers, from the changes that the job sends to what the publisher commits. */
class ModelGateTest {
    private static final List<String> SOURCES = List.of("a", "b");
    private static final int STEPS = 40;
    private static final int IDS = 6;

    private final TestStar star = new TestStar();

    /** A member of staff, as a source has it. */
    private record Person(
            String source,
            int id,
            @Nullable Integer badge,
            @Nullable Integer boss) {}

    ModelGateTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        star.close();
    }

    /** {@code staff (id generated, badge NOT NULL UNIQUE, boss REFERENCES staff, token uuid)} */
    private static TargetTable staff(Modelling modelling) {
        List<DeclaredColumn> columns = List.of(
                new DeclaredColumn("id", ColumnType.INTEGER, true, "", true, null),
                new DeclaredColumn("badge", ColumnType.INTEGER, true, "", false, null),
                new DeclaredColumn(
                        "boss",
                        ColumnType.INTEGER,
                        false,
                        "",
                        false,
                        new DeclaredColumn.Lookup("staff", "id", Map.of(), Map.of(), null, Map.of())),
                new DeclaredColumn("token", new ColumnType(Kind.OTHER, "uuid"), false, "", false, null));
        DeclaredTable declared = new DeclaredTable(
                "staff",
                "",
                columns,
                List.of(List.of("id"), List.of("badge")),
                List.of(new DeclaredReference(List.of("boss"), "staff", List.of("id"))),
                List.of("id"),
                Map.of());
        return TestStar.declared(declared, GroupRules.NONE, modelling);
    }

    @Test
    void afterAnyChangesJustTheRowsThatMeetTheConstraintsAreLoadedUnderTheirFirstNumbers() throws SQLException {
        star.publish(TestStar.decided(staff(Modelling.PLAIN)));
        Random random = new Random(16);
        Map<String, Person> people = new TreeMap<>();
        Set<String> numbers = new TreeSet<>();
        for (int step = 0; step < STEPS; step++) {
            List<RowChange> changes = new ArrayList<>();
            for (int i = random.nextInt(4); i >= 0; i--) {
                Person person = new Person(
                        SOURCES.get(random.nextInt(2)),
                        random.nextInt(IDS),
                        random.nextInt(12) == 0 ? null : random.nextInt(5 * IDS),
                        random.nextInt(4) == 0 ? null : random.nextInt(IDS));
                String table = person.source() + ".staff";
                if (random.nextInt(7) == 0) {
                    people.remove(person.source() + person.id());
                    changes.add(star.remove(table, step, person.id()));
                } else {
                    people.put(person.source() + person.id(), person);
                    changes.add(star.put(table, step, person.id(), person.badge(), person.boss()));
                }
            }
            star.publish(changes.toArray(RowChange[]::new));

            Map<String, Person> admitted = admitted(people);
            assertThat(
                            star.rows(
                                    "SELECT left(s._source, 1) || s._key AS who, s.badge, left(b._source, 1) || b._key AS boss FROM staff s LEFT JOIN staff b ON b.id = s.boss"))
                    .as("step %d of %s", step, people)
                    .containsExactlyElementsOf(admitted.values().stream()
                            .map(person -> person.source() + person.id() + "|" + person.badge() + "|"
                                    + (person.boss() == null ? "" : person.source() + person.boss()))
                            .toList());
            assertThat(star.rows("SELECT left(source, 1) || key FROM tributary.quarantine"))
                    .containsExactlyElementsOf(Sets.difference(people.keySet(), admitted.keySet()));
            numbers.addAll(star.rows("SELECT _source, _key, id FROM staff"));
        }
        assertThat(numbers.stream().map(row -> row.substring(0, row.lastIndexOf('|'))))
                .doesNotHaveDuplicates()
                .hasSizeGreaterThan(IDS);
        assertThat(numbers.stream().map(row -> row.substring(row.lastIndexOf('|'))))
                .doesNotHaveDuplicates();
    }

    private static Map<String, Person> admitted(Map<String, Person> people) {
        Map<String, Person> sound =
                Maps.filterValues(people, person -> person.badge() != null && hasBoss(person, people));
        Map<String, Person> admitted = new TreeMap<>(Maps.filterValues(
                sound,
                person -> sound.values().stream()
                                .filter(other -> other.badge().equals(person.badge()))
                                .count()
                        == 1));
        for (int round = 0; round < IDS; round++) {
            Map<String, Person> before = Map.copyOf(admitted);
            admitted.values().removeIf(person -> !hasBoss(person, before));
        }
        return admitted;
    }

    private static boolean hasBoss(Person person, Map<String, Person> among) {
        return person.boss() == null || among.containsKey(person.source() + person.boss());
    }

    @Test
    void rowsSwapTheirKeysInOneTransaction() throws SQLException {
        star.publish(
                TestStar.decided(staff(Modelling.PLAIN)),
                star.put("a.staff", 0, 1, 10, 2),
                star.put("a.staff", 0, 2, 20, 1));
        star.publish(star.put("a.staff", 1, 1, 20, 2), star.put("a.staff", 1, 2, 10, 1));

        assertThat(star.rows("SELECT id, badge, boss FROM staff")).containsExactly("1|20|2", "2|10|1");
    }

    @Test
    void aParentThatPostgresCannotReadOrThatAUsersConstraintRejectsTakesItsChildrenToQuarantine() throws SQLException {
        star.publish(
                TestStar.decided(staff(Modelling.PLAIN)),
                star.put("a.staff", 0, 1, 10),
                star.put("a.staff", 0, 2, 20, 1),
                star.put("a.staff", 0, 3, 30),
                star.put("a.staff", 0, 4, 40, 3),
                star.put("a.staff", 0, 5, 50));
        star.warehouse.execute("ALTER TABLE staff ADD CONSTRAINT small CHECK (badge < 100)");
        star.publish(star.put("a.staff", 1, 1, 10, null, "no uuid"), star.put("a.staff", 1, 3, 300));

        assertThat(star.rows("SELECT _key FROM staff")).containsExactly("5");
        assertThat(star.rows("SELECT key, reason FROM tributary.quarantine"))
                .containsExactly(
                        "1|Table staff rejected the row: token \"no uuid\" is not of type uuid",
                        "2|Its boss \"1\" names no row of staff. It loads once that row does.",
                        "3|Table staff rejected the row: new row for relation \"staff\" violates check constraint \"small\"",
                        "4|Its boss \"3\" names no row of staff. It loads once that row does.");

        star.publish(star.put("a.staff", 2, 1, 10), star.put("a.staff", 2, 3, 31));
        assertThat(star.rows("SELECT id, boss FROM staff")).containsExactly("1|", "2|1", "3|", "4|3", "5|");
        assertThat(star.rows("SELECT key FROM tributary.quarantine")).isEmpty();
    }

    @Test
    void aHistoryGetsEachVersionWithItsNumbersAndEndsWhenTheParentGoes() throws SQLException {
        star.publish(
                TestStar.decided(staff(TestStar.dimension(true, ""))),
                star.put("a.staff", 0, 7, 10),
                star.put("a.staff", 0, 8, 20));
        star.publish(star.put("a.staff", 1, 8, 21, 7), star.put("a.staff", 2, 8, 22, 7));
        Catalog edited = TestStar.decided(staff(TestStar.dimension(true, ""))).catalog();
        star.publish(
                Committable.Decided.of(new Catalog(2, edited.tables(), edited.mappings(), List.of())),
                star.put("a.staff", 3, 8, 23, 7),
                TestStar.reconformed(star.put("a.staff", 9, 8, 24, 7)));
        star.publish(star.remove("a.staff", 4, 7));

        assertThat(star.rows("SELECT id, badge, boss, " + TestStar.hours("_valid_from") + " AS since, "
                        + TestStar.hours("_valid_to") + " AS until FROM staff_history WHERE _key = '8'"))
                .containsExactly("2|20||0|1", "2|21|1|1|2", "2|22|1|2|3", "2|24|1|3|4");
    }
}
