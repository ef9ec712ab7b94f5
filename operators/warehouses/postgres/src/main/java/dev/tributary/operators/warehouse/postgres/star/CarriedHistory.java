package dev.tributary.operators.warehouse.postgres.star;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.row.RowId;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * What a {@link Succession} does to a history. The stored versions take the name of the entity that they go to, and so do
 * the transaction's own changes, so that the next version follows on as if the key had always been that.
 */
final class CarriedHistory {
    private static final String SINGLE = Sql.literal(RowId.SINGLE);
    private static final String MATCHED = Sql.literal(RowId.MATCHED);

    private final StarTransaction work;
    private final SuccessionSteps steps;
    private final Dimension dimension;
    private final Optional<StarReference> toMatchedColumn;
    private final boolean linked;
    private final String history;

    CarriedHistory(
            StarTransaction work,
            SuccessionSteps steps,
            Dimension dimension,
            List<StarReference> links,
            boolean linked) {
        this.work = work;
        this.steps = steps;
        this.dimension = dimension;
        this.linked = linked;
        this.toMatchedColumn = links.stream()
                .filter(link -> link.route() == StarReference.Route.ENTITIES)
                .findFirst();
        this.history = work.table(dimension.versions());
        steps.let("history", history)
                .let(
                        "passable",
                        toMatchedColumn.isEmpty()
                                ? "true"
                                : "starts_with(source, " + MATCHED + ") AND starts_with(new_source, " + MATCHED + ")");
    }

    /**
     * The condition that the history of {@code p.old_key} may go to {@code p.new_key}. A reference to the matched column
     * finds the versions of matched entities only. So where there is one, a stand-in must not enter such a history, and a
     * real value must not leave it.
     */
    String keepsValuesUsable() {
        return toMatchedColumn
                .map(link -> "NOT starts_with(p.new_source, " + SINGLE + ") AND (starts_with(p.old_source, " + MATCHED
                        + ") OR NOT EXISTS (SELECT FROM " + history
                        + " h WHERE h._source = p.old_source AND h._key = p.old_key AND " + link.keyOf("h")
                        + " IS NOT NULL OFFSET 0))")
                .orElse("true");
    }

    /** A query of the least and the latest {@code _sk} of {@code e.source} and {@code e.key}. */
    String firstAndLast() {
        return "SELECT min(_sk), (array_agg(_sk ORDER BY _valid_from DESC))[1] FROM " + history
                + " WHERE _source = e.source AND _key = e.key";
    }

    void carry() throws SQLException {
        for (String step : List.of("concerned", "mixed", "ends", "paths")) {
            steps.keep(step);
        }
    }

    /** The members that need a look although the job may have sent nothing under their names. */
    String members() {
        return steps.fill("(SELECT _source, _key FROM ${ends}"
                + " UNION SELECT to_source, to_key FROM ${fates} WHERE renamed AND NOT wins)");
    }

    /** Takes a table of the dimension's changes, and gives each the name of the history that it belongs to. */
    String reroute(String changes) throws SQLException {
        return steps.let("changes", changes).keep("rerouted");
    }

    /** A query of the keys whose facts may now belong to another version, as {@link StaleKeys} lists them. */
    String staleKeys() {
        return steps.fill("SELECT * FROM ${concerned}");
    }

    /** Call it once {@link StaleKeys} has noted the rows that left, which it does under their entities' old names. */
    void renameBookkeeping() throws SQLException {
        if (linked) {
            steps.run("follow-aliases");
        } else {
            steps.let("bookkeeping", "tributary.alias").run("rename");
            steps.let("bookkeeping", "tributary.former_entity").run("rename");
        }
    }

    /** Gives a table of moves, as {@link Lineage} has it, the histories' new names. A row that took its history along has not moved. */
    void rename(String moves) throws SQLException {
        work.run(steps.let("moves", moves)
                .fill("UPDATE ${moves} m SET old_source = f.to_source, old_key = f.to_key FROM ${fates} f"
                        + " WHERE f.renamed AND f.source = m.old_source AND f.key = m.old_key;"
                        + " DELETE FROM ${moves} WHERE (old_source, old_key) = (new_source, new_key)"));
    }

    /** A query of the time from which each member's versions may show a row that has joined it in this transaction. */
    String firstChanges(Members.Versions versions) {
        return steps.let("before", versions.was())
                .let("now", versions.now())
                .let("columns", Column.list("t", dimension.attributes()))
                .text("shown");
    }
}
