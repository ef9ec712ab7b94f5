package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestStar.dimension;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.fact;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.rollup;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.table;

import com.google.common.base.Splitter;
import dev.tributary.operators.warehouse.postgres.sql.Placeholders;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.Consolidation;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.GroupRules;
import dev.tributary.state.rule.Linking;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.value.ColumnType;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A table {@code person} whose rows form entities as a test says, and a table {@code visit} that refers to it. It sends the
 * publisher what the job would. An entity has the values of its first row.
 */
final class TestEntities implements AutoCloseable {
    enum Rule {
        NONE,
        MATCH_ON,
        LINK
    }

    /** How the people are numbered. */
    enum Numbers {
        SK,
        HISTORY,
        GENERATED
    }

    record Person(String group, String town) {}

    private record Stored(String table, RowId id) {}

    final TestStar star = new TestStar();
    /** By source and key, as in {@code a1}. */
    final Map<String, Person> people = new TreeMap<>();

    private final Numbers numbers;
    private final List<RowChange> changes = new ArrayList<>();
    private Map<Stored, List<Object>> sent = Map.of();
    private Rule rule;
    private int hour;
    private int visits;

    TestEntities(Rule rule, Numbers numbers) throws SQLException {
        this.rule = rule;
        this.numbers = numbers;
        star.publish(catalog());
        star.publish(new Committable.CaughtUp("a", 1));
        star.publish(new Committable.CaughtUp("b", 1));
    }

    private Committable catalog() {
        Consolidation matched =
                new Consolidation(rule == Rule.LINK ? List.of() : List.of("ssn"), false, List.of("a", "b"), Map.of());
        GroupRules grouping =
                switch (rule) {
                    case NONE -> GroupRules.NONE;
                    case MATCH_ON -> new GroupRules(matched, null);
                    case LINK ->
                        new GroupRules(
                                matched.withLinking(new Linking(List.of(), List.of(), List.of(), List.of())), null);
                };
        if (numbers == Numbers.GENERATED) {
            DeclaredColumn.Lookup person =
                    new DeclaredColumn.Lookup("person", "id", Map.of(), Map.of(), null, Map.of());
            return TestStar.decided(
                    declared("person", grouping, List.of(), text("ssn"), text("town")),
                    declared(
                            "visit",
                            GroupRules.NONE,
                            List.of(new DeclaredReference(List.of("person_id"), "person", List.of("id"))),
                            new DeclaredColumn("person_id", ColumnType.INTEGER, true, "", false, person),
                            text("seen")));
        }
        TargetTable person = table("person", "id int, ssn text, town text", dimension(numbers == Numbers.HISTORY, ""));
        return TestStar.decided(
                new TargetTable("person", person.columns(), Optimization.NONE, grouping, person.modelling()),
                table(
                        "visit",
                        "id int, person_id int, seen timestamptz",
                        fact("seen", "person_id person", rollup("n", "person.town", "count"))));
    }

    private static DeclaredColumn text(String name) {
        return new DeclaredColumn(name, ColumnType.TEXT, false, "", false, null);
    }

    private static TargetTable declared(
            String name, GroupRules grouping, List<DeclaredReference> references, DeclaredColumn... further) {
        List<DeclaredColumn> columns = new ArrayList<>(List.of(further));
        columns.add(0, new DeclaredColumn("id", ColumnType.INTEGER, true, "", true, null));
        return TestStar.declared(
                new DeclaredTable(name, "", columns, List.of(List.of("id")), references, List.of("id"), Map.of()),
                grouping,
                Modelling.PLAIN);
    }

    /** Commits in the sources, an hour after the last time: {@code a1 X Ely} puts a row of group X, and {@code a1} deletes it. */
    TestEntities change(String... rows) {
        hour++;
        for (String row : rows) {
            List<String> words = Splitter.on(' ').splitToList(row);
            if (words.size() == 1) {
                people.remove(row);
            } else {
                people.put(words.get(0), new Person(words.get(1), words.get(2)));
            }
        }
        Map<Stored, List<Object>> now = new HashMap<>();
        people.forEach((row, person) -> {
            RowId entity = entityOf(row);
            List<Object> values =
                    Arrays.asList(id(row).key(), rule == Rule.LINK ? null : person.group(), person.town());
            now.putIfAbsent(new Stored("person", entity), values);
            if (rule != Rule.NONE) {
                List<Object> cells = new ArrayList<>(List.of(entity.source(), entity.key()));
                cells.addAll(values);
                now.put(new Stored("_person_rows", id(row)), cells);
            }
        });
        sent.keySet().stream()
                .filter(row -> !now.containsKey(row))
                .forEach(row -> changes.add(star.remove(row.id(), row.table(), hour)));
        now.forEach((row, cells) -> {
            if (!cells.equals(sent.get(row))) {
                changes.add(star.put(row.id(), row.table(), hour, cells.toArray()));
            }
        });
        sent = now;
        return this;
    }

    /** Adds a visit at the present hour for each of some rows. */
    TestEntities visit(String... rows) {
        for (String row : rows) {
            changes.add(star.put(
                    row.charAt(0) + ".visit",
                    hour,
                    ++visits,
                    id(row).key(),
                    TestStar.START.plus(Duration.ofHours(hour))));
        }
        return this;
    }

    void publish() throws SQLException {
        if (!changes.isEmpty()) {
            star.publish(changes.toArray(RowChange[]::new));
        }
        changes.clear();
    }

    /** Publishes the changes as if a revision of the rules had made them, as when a person decides on a link. */
    void revise(Rule next) throws SQLException {
        rule = next;
        change();
        star.publish(catalog(), changes.stream().map(TestStar::reconformed).toArray(RowChange[]::new));
        changes.clear();
    }

    private static RowId id(String row) {
        return new RowId(row.charAt(0) + ".person", row.substring(1));
    }

    RowId entityOf(String row) {
        String group = people.get(row).group();
        return switch (rule) {
            case NONE -> id(row);
            case MATCH_ON -> new RowId(RowId.MATCHED + "person", group);
            case LINK -> new RowId(RowId.LINKED + "person", rowsOf(group).get(0));
        };
    }

    List<String> rowsOf(String group) {
        return people.keySet().stream()
                .filter(row -> people.get(row).group().equals(group))
                .toList();
    }

    /** Each entity's {@code _key} and number. */
    List<String> numbered() throws SQLException {
        return star.rows("SELECT _key, " + (numbers == Numbers.GENERATED ? "id" : "_sk") + " FROM person WHERE "
                + Placeholders.excluded("_source"));
    }

    /** Each retired {@code _key} and number, with those that it became. */
    List<String> merged() throws SQLException {
        return star.rows("SELECT key, coalesce(number, sk) AS was, into_key, coalesce(into_number, into_sk) AS now"
                + " FROM tributary.merged");
    }

    /** Each visit's key, with the {@code _key} and the town of its person. */
    List<String> visits() throws SQLException {
        return star.rows("SELECT v._key, p._key AS person, p.town FROM visit v JOIN "
                + switch (numbers) {
                    case SK -> "person p ON p._sk = v.person_id_sk";
                    case HISTORY -> "person_history p ON p._sk = v.person_id_sk";
                    case GENERATED -> "person p ON p.id = v.person_id";
                });
    }

    @Override
    public void close() throws SQLException {
        star.close();
    }
}
