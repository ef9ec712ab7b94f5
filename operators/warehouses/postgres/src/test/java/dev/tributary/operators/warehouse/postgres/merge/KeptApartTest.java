package dev.tributary.operators.warehouse.postgres.merge;

import static dev.tributary.operators.warehouse.postgres.merge.TestStar.dimension;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.matched;
import static dev.tributary.operators.warehouse.postgres.merge.TestStar.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.change.TableId;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Columns that are kept apart say so in their comments. */
class KeptApartTest {
    private static final String LACKS =
            "\nKept apart by Tributary: this column lacks the values of b.t, which are in column \"gen'der\".";

    private static final String SEX = "Tributary: From a.t.sex, b.t.sex.";

    private static Catalog catalog(String type, Decision.Status status) {
        Catalog plain = TestStar.decided(
                        matched(table("t", "id int, sex " + type + ", gen'der text", dimension(true, "")), "id"))
                .catalog();
        Decision.Placement gender = new Decision.Placement("gen'der", "gen'der", status, "sex", 0.8, "other codes");
        return new Catalog(
                1,
                plain.tables(),
                plain.mappings(),
                List.of(new Decision(1, new TableId("b", "t"), "t", null, "", List.of(gender))));
    }

    private static List<String> comments(TestStar star, String column) throws SQLException {
        return star.warehouse.column("SELECT col_description(attrelid, attnum) FROM pg_attribute WHERE attname = "
                + Sql.literal(column) + " AND attrelid::regclass::text IN ('t', 't_history', '_t_rows')"
                + " ORDER BY attrelid::regclass::text = 't' DESC");
    }

    @Test
    void bothColumnsSaySoUntilTheyAreJoinedAndTheUsersCommentStays() throws SQLException {
        try (TestStar star = new TestStar()) {
            star.publish(Committable.Decided.of(catalog("int", Decision.Status.PROPOSED)));
            assertThat(comments(star, "sex")).containsExactly(SEX + LACKS, SEX + LACKS, SEX + LACKS);
            assertThat(comments(star, "gen'der"))
                    .hasSize(3)
                    .allSatisfy(comment -> assertThat(comment).contains("b.t are here, and not in column \"sex\""));

            // The materialized view makes the wider column a new one.
            star.warehouse.execute(
                    "COMMENT ON COLUMN t.sex IS 'As \\ stated\n'; CREATE MATERIALIZED VIEW m AS SELECT sex FROM t");
            star.publish(Committable.Decided.of(catalog("text", Decision.Status.PROPOSED)));
            assertThat(comments(star, "sex"))
                    .containsExactly("As \\ stated\n\n" + SEX + LACKS, SEX + LACKS, SEX + LACKS);

            star.publish(Committable.Decided.of(catalog("text", Decision.Status.PINNED)));
            assertThat(comments(star, "sex")).containsExactly("As \\ stated\n\n" + SEX, SEX, SEX);
            assertThat(comments(star, "gen'der")).containsOnly("Tributary: From a.t.gen'der, b.t.gen'der.");
        }
    }

    @Test
    void aNoteNamesBothColumnsAndTheSource() {
        assertThat(KeptApart.notes(catalog("int", Decision.Status.PROPOSED)))
                .singleElement()
                .asString()
                .contains("t.sex lacks the values of b.t", "kept apart in gen'der");
        assertThat(KeptApart.notes(catalog("int", Decision.Status.PINNED))).isEmpty();
    }
}
