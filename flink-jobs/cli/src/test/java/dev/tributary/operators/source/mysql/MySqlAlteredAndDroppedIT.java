package dev.tributary.operators.source.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestMySql;
import dev.tributary.state.change.Change;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table is altered, written to and dropped while the job is stopped, so that only the log has those writes. */
@Timeout(value = 2, unit = TimeUnit.MINUTES)
class MySqlAlteredAndDroppedIT {
    private static final List<String> ALTERATIONS = List.of(
            "ALTER TABLE wider ADD c datetime DEFAULT CURRENT_TIMESTAMP FIRST, ADD (d int, e text), ADD f int AFTER id",
            "ALTER TABLE narrower DROP a",
            "ALTER TABLE swapped RENAME COLUMN a TO b, CHANGE b a varchar(5) AFTER id",
            "ALTER TABLE retyped MODIFY id bigint NOT NULL AUTO_INCREMENT, MODIFY a bigint",
            "ALTER TABLE retyped MODIFY b text CHARACTER SET latin1",
            "ALTER TABLE recast MODIFY a decimal(5,2)",
            "ALTER TABLE recoded CONVERT TO CHARACTER SET latin1",
            "ALTER TABLE priced MODIFY price decimal(9,2), DEFAULT CHARSET = latin1",
            "ALTER TABLE priced MODIFY label varchar(9)",
            "ALTER TABLE moved ADD c int FIRST",
            "RENAME TABLE moved TO elsewhere",
            "ALTER TABLE rekeyed DROP PRIMARY KEY",
            "ALTER TABLE bag ADD c int FIRST");

    private static Replica replica;

    @BeforeAll
    static void loadChangeAndResume() {
        TestMySql source = TestMySql.create(
                "CREATE TABLE bag (a int, b varchar(5))",
                "INSERT INTO bag VALUES (1, 'x'), (1, 'x'), (2, 'y')",
                "CREATE TABLE priced (id int PRIMARY KEY, price decimal(4,2), label varchar(5))");
        List<String> keyed =
                List.of("recoded", "wider", "narrower", "swapped", "retyped", "recast", "moved", "rekeyed", "remade");
        for (String table : keyed) {
            source.execute(
                    "CREATE TABLE " + table + " (id int PRIMARY KEY, a int, b varchar(5))",
                    "INSERT INTO " + table + " VALUES (1, 10, 'x'), (2, 20, 'y')");
        }
        replica = new Replica(source).catchUp();
        source.execute(ALTERATIONS.toArray(String[]::new));
        source.execute(
                "INSERT INTO wider (id, a, b, f) VALUES (3, 30, 'z', 7); UPDATE wider SET id = 4 WHERE id = 2",
                "INSERT INTO narrower VALUES (3, 'z')",
                "INSERT INTO swapped VALUES (3, 'z', 30)",
                "INSERT INTO retyped VALUES (3, 30, 'é'), (4, 3000000000, 'z'), (5, 50, 'too long')",
                "INSERT INTO recast VALUES (3, 0.25, 'z')",
                "INSERT INTO recoded VALUES (3, 30, 'é')",
                "INSERT INTO priced VALUES (3, -99.5, 'é'), (4, 100, 'z')",
                "INSERT INTO elsewhere VALUES (7, 3, 30, 'z')",
                "INSERT INTO rekeyed VALUES (2, 21, 'z')",
                "DELETE FROM bag WHERE a = 1 LIMIT 1; UPDATE bag SET a = 3, c = 7 WHERE a = 2; INSERT INTO bag VALUES (7, 4, 'z')",
                "ALTER TABLE remade ADD c int; INSERT INTO remade VALUES (3, 30, 'z', 7); DROP TABLE remade",
                "CREATE TABLE remade (other int, unrelated int, c text, d int); INSERT INTO remade VALUES (9, 9, '9', 9)");
        for (String table :
                List.of("wider", "narrower", "swapped", "retyped", "recast", "recoded", "priced", "elsewhere")) {
            source.execute("DELETE FROM " + table + " WHERE id = 1", "DROP TABLE " + table);
        }
        source.execute("DROP TABLE rekeyed, bag, remade");
        replica.catchUp();
    }

    @ParameterizedTest
    @CsvSource({
        "wider,    3|30|z 4|20|y",
        "narrower, 2|20|y 3|null|z",
        "swapped,  2|20|y 3|30|z",
        "retyped,  2|20|y 3|30|é",
        "recast,   2|20|y",
        "recoded,  2|20|y 3|30|é",
        "priced,   3|-99.50|é",
        "moved,    2|20|y 3|30|z",
        "bag,      1|x 3|y 4|z"
    })
    void theWritesArriveInTheColumnsThatWereLoaded(String table, String rows) {
        assertThat(replica.rows(table)).containsExactly(rows.split(" "));
    }

    @Test
    void aRowThatThoseColumnsDoNotHoldGoesToQuarantine() {
        assertThat(replica.sent(Change.Rejected.class))
                .filteredOn(row -> row.rule().equals(Change.Rejected.UNREADABLE))
                .extracting(row -> row.table().name() + " " + row.raw().replace("\"", ""))
                .containsExactly(
                        "retyped {id:4,a:3000000000,b:z}",
                        "retyped {id:5,a:50,b:too long}",
                        "recast {id:3,a:null,b:z}",
                        "priced {id:4,price:100.00,label:z}");
    }

    @Test
    void aRowIsNotTakenForAnotherThatOnlySharesAFormerKeyOrItsTablesName() {
        assertThat(replica.rows("rekeyed")).containsExactly("1|10|x", "2|20|y");
        assertThat(replica.rows("remade")).containsExactly("1|10|x", "2|20|y", "3|30|z");
    }
}
