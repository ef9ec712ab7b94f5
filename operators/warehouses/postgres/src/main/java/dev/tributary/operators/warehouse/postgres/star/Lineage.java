package dev.tributary.operators.warehouse.postgres.star;

import dev.tributary.state.mapping.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps facts on their versions when a source row moves to another matched entity, as when its SSN is corrected.
 *
 * <p>If the row has not taken its history along, {@code tributary.former_entity} says where it was until then. A linked
 * table needs none of this, because a link holds for all time.
 */
final class Lineage {
    private final StarTransaction work;
    private final Dimension dimension;
    private final List<StarReference> links;
    private final String rows;
    private final String history;

    Lineage(StarTransaction work, Dimension dimension, List<StarReference> links) {
        this.work = work;
        this.dimension = dimension;
        this.links = links;
        this.rows = TargetTable.contributorsOf(dimension.name());
        this.history = work.table(dimension.versions());
    }

    /** For a history that starts again. */
    void forget() throws SQLException {
        work.run("DELETE FROM tributary.former_entity WHERE (pipeline, table_name) = (" + work.id(dimension.name())
                + ")");
    }

    /** Call it after the versions are written and {@link StaleKeys} has run, and before any fact is looked up. */
    void follow(Optional<CarriedHistory> carried) throws SQLException {
        Optional<Changes> changes = work.changes(rows);
        if (changes.isEmpty()) {
            return;
        }
        String moves = work.keep(
                StarTransaction.template(
                        "moves.sql",
                        Map.of(
                                "was", changes.get().was(),
                                "delta", StarTransaction.delta(rows),
                                "rows", work.table(rows),
                                "history", history)),
                work.partIds());
        if (carried.isPresent()) {
            carried.get().rename(moves);
        }
        boolean moved = work.any(moves);
        for (StarReference link : links) {
            if (link.route() == StarReference.Route.CONTRIBUTORS) {
                if (moved) {
                    rememberMoves(link, moves);
                }
                rememberReturns(link, changes.get());
            }
        }
    }

    private void rememberMoves(StarReference link, String moves) throws SQLException {
        remember(
                link,
                "m.until, m.old_source, m.old_key",
                moves + " m JOIN " + work.table(rows) + " r ON r._source = m._source AND r._key = m._key",
                "");
    }

    /** A row that was deleted or in quarantine, and comes back in another entity. */
    private void rememberReturns(StarReference link, Changes changes) throws SQLException {
        if (!work.any("tributary.alias WHERE (pipeline, table_name) = (" + work.id(dimension.name()) + ")")) {
            return;
        }
        String arrivals = work.keep(
                "SELECT source, key, min(changed_at) AS changed_at FROM " + StarTransaction.delta(rows)
                        + " AND operation = 'PUT' AND NOT reconformed AND changed_at <> 0 AND NOT EXISTS (SELECT FROM "
                        + changes.was() + " w WHERE w._source = source AND w._key = key) GROUP BY 1, 2",
                work.partIds());
        remember(
                link,
                "'epoch'::timestamptz + m.changed_at * interval '1 microsecond', a._entity_source, a._entity_key",
                arrivals + " m JOIN " + work.table(rows) + " r ON r._source = m.source AND r._key = m.key",
                " JOIN tributary.alias a ON " + link.aliases(work.destination(), "a", "v")
                        + " AND a._entity_source <> '' AND (a._entity_source, a._entity_key) <> (r._entity_source, r._entity_key)");
    }

    /** Notes a former entity for the lookups that source rows {@code r} answer, unless another entity's row answers too. */
    private void remember(StarReference link, String former, String from, String join) throws SQLException {
        work.run("INSERT INTO tributary.former_entity SELECT " + work.id(dimension.name()) + ", " + link.place("v")
                + ", " + link.label("v") + ", " + former + " FROM " + from + " CROSS JOIN LATERAL "
                + link.answeredBy("r") + " v" + join + " WHERE v._value IS NOT NULL AND NOT EXISTS (SELECT FROM "
                + work.table(rows) + " y WHERE " + link.answers("y", "v")
                + " AND (y._entity_source, y._entity_key) <> (r._entity_source, r._entity_key) OFFSET 0)"
                + " ON CONFLICT DO NOTHING");
    }
}
