package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestStar.decided;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.dimension;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.fact;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.rollup;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Rollup;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random changes, in random batches and with restarts, against a recomputation in plain SQL from a log of those changes. */
class StarPropertyTest {
    private static final int BATCHES = 14;

    /** The batch at which the fact outgrows its one partition. */
    private static final int SPLIT = 3;

    private static final String MEASURES = "count, sum amount, avg amount, min amount, max amount, last amount";
    private static final Rollup BY_ALL = rollup(
            "all",
            "customer.tier, customer.city.name, film.rating",
            MEASURES,
            Rollup.Level.DAY,
            Rollup.Level.MONTH,
            Rollup.Level.YEAR);
    private static final Rollup BY_RATING = rollup("rating", "film.rating", MEASURES, Rollup.Level.QUARTER);
    private static final Rollup TOTAL = rollup("total", "", MEASURES);

    private final List<RowChange> changes = new ArrayList<>();
    private final List<String> log = new ArrayList<>();
    private final Map<RowId, Object[]> current = new HashMap<>();
    private final Map<RowId, Integer> changedAt = new HashMap<>();
    private Random random;
    private TestStar star;
    private int hour;

    private static Committable catalog(Rollup... rollups) {
        return decided(
                table(
                        "payment",
                        "id int, customer_id int, rental_id int, amount numeric, at timestamptz",
                        fact("at America/Chicago", "customer_id customer, rental_id rental", rollups)),
                table("rental", "id int, film_id int", fact("", "film_id film")),
                table("customer", "id int, city_id int, tier int", dimension(true, "city_id city", "city")),
                table("city", "id int, name int", Modelling.PLAIN),
                table("film", "id int, rating int", dimension(false, "")));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void historyFactKeysAndRollupsEqualTheirRecomputation(long seed) throws SQLException {
        random = new Random(seed);
        try (TestStar opened = new TestStar()) {
            star = opened;
            star.publish(catalog(BY_ALL, TOTAL));
            star.warehouse.execute(Sql.resource(StarPropertyTest.class, "star-recomputed.sql"));
            for (int city = 0; city < 6; city++) {
                put(city < 3 ? "a.city" : "b.city", city % 3, city);
            }
            for (int batch = 0; batch < BATCHES; batch++) {
                for (int change = random.nextInt(60); change >= 0; change--) {
                    change();
                }
                if (batch == SPLIT) {
                    star.warehouse.execute("UPDATE tributary.partition SET rows = 2000000");
                }
                publish(batch == BATCHES / 2);
                assertRecomputed("batch " + batch, batch >= BATCHES / 2);
                assertSame(
                        "batch " + batch,
                        "SELECT first_day, rows FROM tributary.partition WHERE rows <> 0",
                        "SELECT " + (batch < SPLIT ? "date '1900-01-01'" : "date_trunc('year', day)::date")
                                + ", count(*) FROM facts WHERE day IS NOT NULL GROUP BY 1");
            }
            assertThat(
                            star.warehouse.column(
                                    "SELECT count(*) > 30 FROM customer_history UNION ALL SELECT count(*) > 15 FROM payment_all_by_day"))
                    .containsExactly("t", "t");
        }
    }

    private void change() {
        // A third of the changes share their source transaction with the one before.
        hour += random.nextInt(3);
        String source = random.nextBoolean() ? "a." : "b.";
        switch (random.nextInt(12)) {
            case 0 -> put(source + "city", random.nextInt(3), maybe(3));
            case 1, 2, 3 -> change(source + "customer", 5, maybe(4), maybe(2));
            case 4 -> change(source + "film", 3, maybe(2));
            case 5, 6 -> change(source + "rental", 5, maybe(4));
            default ->
                change(
                        source + "payment",
                        25,
                        maybe(6),
                        maybe(6),
                        random.nextInt(8) == 0 ? null : BigDecimal.valueOf(random.nextInt(12) - 3, 1),
                        random.nextInt(12) == 0
                                ? null
                                : TestStar.START.plus(
                                        Duration.ofHours(random.nextInt(12) * 41 - 41 + random.nextInt(2))));
        }
    }

    /** An upsert, a delete, a change of key, a replay or a re-conform. */
    private void change(String table, int keys, Object... values) {
        int key = random.nextInt(keys);
        RowId id = new RowId(table, String.valueOf(key));
        Object[] old = current.get(id);
        int kind = old == null ? 9 : random.nextInt(10);
        if (kind < 2) {
            current.remove(id);
            changes.add(star.remove(table, hour, key));
            note(table, true, new Object[] {key});
            if (kind == 0) {
                old[0] = random.nextInt(keys);
                put(table, old);
            }
        } else if (kind == 2) {
            put(table, old);
        } else if (kind == 3) {
            changes.add(TestStar.reconformed(star.put(table, changedAt.get(id), old)));
        } else {
            put(table, Stream.concat(Stream.of(key), Stream.of(values)).toArray());
        }
    }

    private void put(String table, Object... cells) {
        RowChange put = star.put(table, hour, cells);
        changes.add(put);
        current.put(put.id(), cells.clone());
        changedAt.put(put.id(), hour);
        note(table, false, cells);
    }

    private void note(String table, boolean gone, Object[] cells) {
        log.add("('" + table.replace(".", "', '") + "', '" + TestStar.START.plus(Duration.ofHours(hour)) + "', " + gone
                + Stream.of(Arrays.copyOf(cells, 5))
                        .map(cell -> cell == null ? ", NULL" : ", '" + cell + "'")
                        .collect(joining())
                + ")");
    }

    private Integer maybe(int bound) {
        return random.nextInt(8) == 0 ? null : random.nextInt(bound);
    }

    private void publish(boolean addRollup) throws SQLException {
        star.warehouse.execute(
                "INSERT INTO log (source, tab, at, gone, id, v1, v2, v3, v4) VALUES " + String.join(", ", log));
        Collections.shuffle(changes, random);
        List<Committable> committables =
                new ArrayList<>(addRollup ? List.of(catalog(BY_ALL, TOTAL, BY_RATING)) : List.of());
        for (List<RowChange> part : Lists.partition(changes, 25)) {
            committables.add(star.warehouse.prepare(part.toArray(RowChange[]::new)));
        }
        star.seal(committables);
        if (random.nextInt(3) == 0) {
            star.restart(random.nextBoolean());
        } else {
            star.commit();
        }
        changes.clear();
        log.clear();
    }

    private void assertRecomputed(String when, boolean byRating) throws SQLException {
        assertSame(
                when,
                "SELECT split_part(_source, '.', 1), id, _valid_from, _valid_to, city_id, tier, city_name FROM customer_history WHERE _source NOT LIKE '+%'",
                "SELECT * FROM versions");
        assertSame(
                when,
                "SELECT _sk, _source, id, tier, city_name FROM customer",
                "SELECT _sk, _source, id, tier, city_name FROM customer_history WHERE _valid_to IS NULL");
        assertSame(
                when,
                "SELECT _sk, _gap FROM customer_history",
                "SELECT _sk, _valid_from - lag(_valid_to) OVER (PARTITION BY _source, _key ORDER BY _valid_from) FROM customer_history");
        assertSame(when, "SELECT * FROM actual_facts", "SELECT source, id, day, customer, film FROM facts");
        assertSame(
                when,
                "SELECT _sk FROM customer WHERE _source LIKE '+inferred%'",
                "SELECT DISTINCT customer_id_sk FROM payment JOIN customer c ON c._sk = customer_id_sk WHERE c._source LIKE '+inferred%'");

        for (String level : List.of("day", "month", "year")) {
            assertRollup(
                    when,
                    "payment_all_by_" + level,
                    level + ", customer_tier, customer_city_name, film_rating",
                    "date_trunc('" + level + "', day)::date, tier, city, rating");
        }
        assertRollup(when, "payment_total", "0", "0 + 0");
        if (byRating) {
            assertRollup(
                    when,
                    "payment_rating_by_quarter",
                    "quarter, film_rating",
                    "date_trunc('quarter', day)::date, rating");
        }
    }

    private void assertRollup(String when, String table, String stored, String groups) throws SQLException {
        assertSame(
                when,
                "SELECT " + stored + ", count, sum, round(avg, 9), min, max, last FROM " + table,
                "SELECT " + groups + ", count(*), sum(amount), round(avg(amount), 9), min(amount), max(amount),"
                        + " (array_agg(amount ORDER BY at DESC NULLS LAST, source DESC, id DESC))[1] FROM facts GROUP BY "
                        + groups);
    }

    private void assertSame(String when, String actual, String expected) throws SQLException {
        assertThat(star.rows("SELECT 'extra', * FROM ((" + actual + ") EXCEPT ALL (" + expected
                        + ")) e UNION ALL SELECT 'missing', * FROM ((" + expected + ") EXCEPT ALL (" + actual + ")) m"))
                .as("%s: %s", when, actual)
                .isEmpty();
    }
}
