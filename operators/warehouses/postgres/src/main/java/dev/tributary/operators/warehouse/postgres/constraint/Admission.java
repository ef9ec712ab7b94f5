package dev.tributary.operators.warehouse.postgres.constraint;

import dev.tributary.operators.sql.Sql;
import java.sql.SQLException;
import java.util.Map;

/**
 * Decides which rows are held back. A row is <em>faulty</em> if it fails a check by itself or shares a key with another, and an
 * <em>orphan</em> if it needs a key that no admitted row has. All others are admitted, also rows that refer to each other in a
 * circle, so the order of arrival plays no part.
 */
record Admission(Scratch scratch) {
    /**
     * First it admits every orphan that the changes may help, and then it holds back all that lack a parent. Returns a table of
     * the ids of the rows that it has looked at, which include all whose state has changed.
     *
     * @param keys the keys that have come or gone
     */
    String decide(String rows, String translated, String keys) throws SQLException {
        String bearers = scratch.keep(Labels.bearers(keys, 'K'));
        // In this order, the lookups by id read each page once.
        String examined = scratch.keep("SELECT id FROM " + rows + " UNION SELECT id FROM " + bearers + " ORDER BY 1");
        String freed =
                scratch.keep("WITH freed AS (DELETE FROM tributary.incoming_held WHERE id = ANY (ARRAY(SELECT id FROM "
                        + examined + ")) RETURNING id) SELECT id FROM freed");
        String faulty = scratch.keep(
                scratch.template("faulty.sql", Map.of("translated", translated, "bearers", bearers, "freed", freed)));
        hold(faulty, false);
        if (Sql.holds(
                scratch.connection(),
                "SELECT true FROM tributary.incoming_held WHERE pipeline = ? AND orphan LIMIT 1",
                scratch.pipeline())) {
            scratch.run(scratch.template("adopted.sql", Map.of("keys", keys, "freed", freed, "examined", examined)));
        }
        String orphans = scratch.keep(scratch.template(
                "orphans.sql", Map.of("examined", examined, "keys", keys, "bearers", bearers, "faulty", faulty)));
        hold(orphans, true);
        scratch.run("INSERT INTO " + examined + " SELECT id FROM " + orphans + " EXCEPT SELECT id FROM " + examined);
        return examined;
    }

    private void hold(String rows, boolean orphans) throws SQLException {
        scratch.run("INSERT INTO tributary.incoming_held (id, fault, orphan, pipeline) SELECT id, fault, " + orphans
                + ", " + Sql.literal(scratch.pipeline()) + " FROM " + rows);
    }
}
