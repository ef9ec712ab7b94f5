package dev.tributary.operators.warehouse.postgres.star;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.row.RowId;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the surrogate keys of a dimension whose facts may now belong to another, each with the time {@code _since} which. */
final class StaleKeys {
    private static final String ALWAYS = ", '-infinity'::timestamptz AS _since FROM ";

    private final StarTransaction work;
    private final Dimension dimension;
    private final List<String> queries = new ArrayList<>();

    private StaleKeys(StarTransaction work, Dimension dimension) {
        this.work = work;
        this.dimension = dimension;
    }

    static Optional<String> of(
            StarTransaction work,
            Dimension dimension,
            List<StarReference> links,
            Optional<Members.Versions> versions,
            Optional<CarriedHistory> carried)
            throws SQLException {
        if (links.isEmpty()) {
            return Optional.empty();
        }
        StaleKeys stale = new StaleKeys(work, dimension);
        versions.ifPresent(changed -> stale.ended(changed, StarReference.identifying(links)));
        carried.ifPresent(history -> stale.queries.add(history.staleKeys()));
        for (StarReference link : links) {
            stale.redirected(link, versions);
        }
        return stale.queries.isEmpty()
                ? Optional.empty()
                : work.keepAny("SELECT _sk, min(_since) AS _since FROM ((" + String.join(") UNION ALL (", stale.queries)
                        + ")) s GROUP BY 1");
    }

    /** Versions that are gone or go by another value, and those that have a successor. */
    private void ended(Members.Versions versions, List<Column> keys) {
        String identity = "SELECT r._sk, r._source, r._key" + Column.list("r", keys) + " FROM ";
        queries.add("SELECT _sk" + ALWAYS + "(" + identity + versions.was() + " r EXCEPT " + identity + versions.now()
                + " r) gone");
        if (dimension.history()) {
            queries.add("SELECT w._sk, n._valid_from AS _since FROM " + versions.was() + " w JOIN " + versions.now()
                    + " n ON n._source = w._source AND n._key = w._key WHERE NOT EXISTS (SELECT FROM " + versions.was()
                    + " o WHERE o._sk = n._sk)");
        }
    }

    /** All that a value may have named before a row took it up or gave it up. */
    private void redirected(StarReference link, Optional<Members.Versions> versions) throws SQLException {
        List<String> rows = new ArrayList<>();
        Optional<String> members = versions.map(changed -> Changes.differing(
                changed.was(),
                changed.now(),
                "r._source, r._key",
                link.route() == StarReference.Route.CONTRIBUTORS ? List.of() : link.identifying()));
        if (link.route() == StarReference.Route.CONTRIBUTORS) {
            members.ifPresent(found -> rows.add(found + " m JOIN " + work.table(link.searched())
                    + " r ON r._entity_source = m._source AND r._entity_key = m._key"));
            Optional<String> regrouped = Referrers.regrouped(work, link);
            if (regrouped.isPresent()) {
                String moved = work.keep("SELECT * FROM " + regrouped.get() + " r");
                rows.add(moved + " r");
                queries.add("SELECT x._sk" + ALWAYS + moved + " r JOIN " + work.table(dimension.versions())
                        + " x ON x._source = r._entity_source AND x._key = r._entity_key");
                if (dimension.history()) {
                    rememberDeparted(link, moved);
                }
            }
        } else {
            members.ifPresent(found -> rows.add(found + " r"));
            if (dimension.history()) {
                // A value that a row gives up stays in its versions, so only the current rows show that.
                work.changes(dimension.name())
                        .ifPresent(changes -> rows.add(changes.differing(link.identifying()) + " r"));
            }
        }
        Optional<String> lookups = rows.isEmpty()
                ? Optional.empty()
                : work.keepAny(rows.stream()
                        .map(found -> "SELECT v.* FROM " + found + ", LATERAL " + link.answeredBy("r") + " v")
                        .collect(joining(" UNION ALL ", "SELECT DISTINCT * FROM (", ") v")));
        if (lookups.isEmpty()) {
            return;
        }
        String each = "SELECT x._sk" + ALWAYS + lookups.get() + " v, LATERAL (SELECT x._sk FROM ";
        String all = work.table(dimension.versions()) + " x";
        if (link.route() == StarReference.Route.CONTRIBUTORS) {
            String ofEntity = all + " ON x._source = c._entity_source AND x._key = c._entity_key WHERE ";
            queries.add(each + work.table(link.searched()) + " c JOIN " + ofEntity + link.answers("c", "v")
                    + " OFFSET 0) x");
            if (dimension.history()) {
                for (String earlier : List.of("tributary.alias", "tributary.former_entity")) {
                    queries.add(each + earlier + " c JOIN " + ofEntity + link.aliases(work.destination(), "c", "v")
                            + " OFFSET 0) x");
                }
            }
        } else if (link.route() == StarReference.Route.ENTITIES && dimension.history()) {
            queries.add(each + work.table(dimension.versions()) + " y JOIN " + all
                    + " ON x._source = y._source AND x._key = y._key WHERE " + link.answers("y", "v") + " OFFSET 0) x");
        } else {
            queries.add(each + all + " WHERE " + link.answers("x", "v") + " OFFSET 0) x");
        }
        queries.add(each + work.table(dimension.name()) + " x WHERE " + link.infers("v") + " OFFSET 0) x");
        work.changes(link.searched()).ifPresent(changes -> resolved(link, lookups.get(), changes));
    }

    /** The unknown member, if one of the lookups may have been ambiguous before the changes, and may now name a row. */
    private void resolved(StarReference link, String lookups, Changes changes) {
        String before = "SELECT v.*, r._source FROM " + changes.was() + " r, LATERAL " + link.answeredBy("r")
                + " v WHERE (v._value, v._scope, v._within) IN (SELECT * FROM " + lookups + ")"
                + " UNION ALL SELECT v.*, x._source FROM " + lookups + " v, LATERAL (SELECT x._source, x._key FROM "
                + work.table(link.searched()) + " x WHERE " + link.answers("x", "v")
                + " OFFSET 0) x WHERE NOT EXISTS (SELECT FROM " + changes.touched()
                + " t WHERE t._source = x._source AND t._key = x._key)";
        queries.add("SELECT " + Surrogates.UNKNOWN + ALWAYS + "(" + before
                + ") b GROUP BY _value, _scope, _within HAVING count(*) > 1 OR bool_or(starts_with(_source, "
                + Sql.literal(RowId.SINGLE) + "))");
    }

    /** Facts keep their entity's versions when the source row through which they found it is deleted. */
    private void rememberDeparted(StarReference link, String moved) throws SQLException {
        String lookups = " CROSS JOIN LATERAL " + link.answeredBy("r") + " v";
        queries.add("SELECT x._sk" + ALWAYS
                + work.keep("SELECT a._entity_source, a._entity_key FROM " + moved + " r" + lookups
                        + " JOIN tributary.alias a ON " + link.aliases(work.destination(), "a", "v"))
                + " a JOIN " + work.table(dimension.versions())
                + " x ON x._source = a._entity_source AND x._key = a._entity_key");
        // If the rows of several entities give up a value together, it leads to none of them.
        work.run("INSERT INTO tributary.alias SELECT " + work.id(dimension.name()) + ", " + link.place("v") + ", "
                + link.label("v")
                + ", CASE WHEN count(DISTINCT (r._entity_source, r._entity_key)) = 1 THEN min(r._entity_source) ELSE '' END, min(r._entity_key), min(r._source), min(r._key) FROM "
                + work.track(link.searched()).was() + " r JOIN " + moved
                + " m ON m._source = r._source AND m._key = r._key" + lookups
                + " WHERE v._value IS NOT NULL GROUP BY 3, 4 ON CONFLICT (pipeline, table_name, source, key)"
                + " DO UPDATE SET _entity_source = excluded._entity_source, _entity_key = excluded._entity_key,"
                + " row_source = excluded.row_source, row_key = excluded.row_key");
    }
}
