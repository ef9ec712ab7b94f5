package dev.tributary.operators.warehouse.postgres.constraint;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps {@code tributary.incoming_label}, by which a row finds its parents, its children and those with the same key. */
record Labels(Scratch scratch) {
    private static final String NONE =
            "SELECT 0::bigint AS id, 0::bigint AS number, 0 AS fault, 'K'::\"char\" AS role, NULL::bytea AS label";

    /**
     * Replaces some rows' labels in some roles, and returns a table of the names and keys that have come or gone.
     *
     * @param labels queries of an id, a number, a check, a role and a label
     */
    String replace(String rows, String roles, List<String> labels) throws SQLException {
        String old = scratch.keep(
                "WITH old AS (DELETE FROM tributary.incoming_label WHERE id = ANY (ARRAY(SELECT id FROM " + rows
                        + ")) AND role = ANY ('{" + roles + "}') RETURNING id, number, role, label) SELECT * FROM old",
                "id");
        String all = Stream.concat(Stream.of(NONE), labels.stream()).collect(joining(" UNION ALL "));
        return scratch.keep(scratch.template("relabel.sql", Map.of("labels", all, "old", old)));
    }

    /** A query of the {@code id} of each row that has one of some labels in a role, with that label. */
    static String bearers(String labels, char role) {
        return "SELECT l.id, t.label FROM " + labels
                + " t CROSS JOIN LATERAL (SELECT id FROM tributary.incoming_label WHERE label = t.label AND role = '"
                + role + "' OFFSET 0) l";
    }

    /** A query for {@link #replace}: for each of some rows, one label for each check. */
    static String of(String rows, char role, Map<Integer, String> byCheck) {
        return "SELECT r.id, NULL, l.fault, '" + role + "', l.label FROM " + rows + " CROSS JOIN LATERAL ("
                + byCheck.entrySet().stream()
                        .map(each -> "SELECT " + each.getKey() + ", " + each.getValue())
                        .collect(joining(" UNION ALL "))
                + ") l (fault, label)";
    }
}
