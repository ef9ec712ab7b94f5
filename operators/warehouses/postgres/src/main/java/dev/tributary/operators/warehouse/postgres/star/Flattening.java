package dev.tributary.operators.warehouse.postgres.star;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up the columns that a dimension takes from the tables that it references. */
final class Flattening {
    private final StarTransaction work;
    private final Dimension dimension;

    /** By table, the states that its changed rows went through. Empty where only the present matters. */
    private final Map<String, String> lines = new HashMap<>();

    Flattening(StarTransaction work, Dimension dimension) {
        this.work = work;
        this.dimension = dimension;
    }

    /** Makes lookups see the flattened tables as they were at {@code m._at}. */
    void followTime(Timelines timelines) throws SQLException {
        for (Dimension.Flattened flattened : dimension.flattened()) {
            StarReference link = flattened.last();
            Optional<Changes> changes = work.changes(link.target());
            if (changes.isPresent() && !lines.containsKey(link.target())) {
                lines.put(
                        link.target(), timelines.of(link.target(), changes.get().was(), Optional.empty()));
            }
            if (changes.isPresent()) {
                work.run("CREATE INDEX ON " + lines.get(link.target()) + " (("
                        + link.keyOf(String.valueOf(lines.get(link.target()))) + "))");
            }
        }
    }

    /**
     * Tables of the members that a change to a flattened table may concern, with its {@code _at}.
     *
     * @param own earlier images of the members, if any are to be searched
     */
    List<String> concerned(Optional<String> own) throws SQLException {
        Map<String, String> earlier = new HashMap<>(lines);
        own.ifPresent(line -> earlier.put(dimension.name(), line));
        List<String> members = new ArrayList<>();
        for (Dimension.Flattened flattened : dimension.flattened()) {
            StarReference link = flattened.last();
            Optional<String> changed = dimension.history()
                    ? Optional.ofNullable(lines.get(link.target())).map(line -> changes(link, line))
                    : Referrers.changed(work, link, flattened.taken());
            Referrers.of(work, flattened.path(), changed, earlier).ifPresent(members::add);
        }
        return members;
    }

    /** A state begins and ends, and a row's first also reaches back to the start. */
    private static String changes(StarReference link, String line) {
        return "(SELECT l._source, l._key" + Column.list("l", link.identifying()) + ", e._at FROM " + line
                + " l, LATERAL (VALUES (l._at), (l._until), (CASE WHEN l._first THEN '-infinity'::timestamptz END)) e (_at) WHERE NOT l._gone AND e._at < 'infinity')";
    }

    /** The flattened columns, each after a comma, for a query that has {@link #joins}. */
    String columns() {
        StringBuilder list = new StringBuilder();
        for (int table = 0; table < dimension.flattened().size(); table++) {
            Dimension.Flattened flattened = dimension.flattened().get(table);
            for (int i = 0; i < flattened.taken().size(); i++) {
                list.append(", " + flattened.taken().get(i).in("j" + table) + " AS "
                        + flattened.columns().get(i).quoted());
            }
        }
        return list.toString();
    }

    /** Joins the flattened tables to a member called {@code o}. */
    String joins() {
        List<List<StarReference>> paths =
                dimension.flattened().stream().map(Dimension.Flattened::path).toList();
        StringBuilder joins = new StringBuilder();
        for (int table = 0; table < paths.size(); table++) {
            List<StarReference> path = paths.get(table);
            Dimension.Flattened flattened = dimension.flattened().get(table);
            StarReference link = flattened.last();
            String from = path.size() == 1 ? "o" : "j" + paths.indexOf(path.subList(0, path.size() - 1));
            String lookup = "v" + table;
            String names = link.names(work.destination(), "x", lookup, false);
            String select = "SELECT x._source, x._key"
                    + Column.list(
                            "x",
                            Stream.concat(link.identifying().stream(), flattened.taken().stream())
                                    .distinct()
                                    .toList());
            String rows = select + ", false AS _early FROM " + work.table(link.target()) + " x WHERE " + names;
            String line = lines.get(link.target());
            if (line != null) {
                // A row that came after its referrer completes it, as if it had always been there.
                rows += " AND NOT EXISTS (SELECT FROM " + line
                        + " l WHERE l._source = x._source AND l._key = x._key OFFSET 0) UNION ALL "
                        + select + ", x._at > m._at FROM " + line + " x WHERE " + names
                        + " AND NOT x._gone AND (x._first OR x._at <= m._at) AND m._at < x._until";
            }
            joins.append(" CROSS JOIN LATERAL " + link.madeBy(work.destination(), from) + " " + lookup
                    + " LEFT JOIN LATERAL (SELECT *, count(*) OVER (PARTITION BY _early) AS _named FROM (" + rows
                    + ") x ORDER BY _early LIMIT 1) j" + table + " ON j" + table + "._named = 1");
        }
        return joins.toString();
    }
}
