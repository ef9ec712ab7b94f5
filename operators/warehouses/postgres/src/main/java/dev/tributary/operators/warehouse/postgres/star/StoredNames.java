package dev.tributary.operators.warehouse.postgres.star;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.GroupRules;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.serializer.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Renames tables and columns where rows hold their names as values, such as {@code +matched.patient} in {@code _source}. */
public final class StoredNames {
    private static final List<String> MADE = List.of(RowId.MATCHED, RowId.SINGLE, RowId.LINKED, RowId.PREDICTED);

    private final StarTransaction work;
    private final Restatement restated;

    public StoredNames(Connection connection, Destination destination, Relations relations, Restatement restated) {
        // No row gets a new _batch here, so the transaction's number is not needed.
        this.work = new StarTransaction(connection, destination, 0, relations);
        this.restated = restated;
    }

    /** Call it once the relations and their bookkeeping have their new names. */
    public void update() throws SQLException {
        for (TargetTable old : restated.was().catalog().tables()) {
            TargetTable table = restated.now()
                    .catalog()
                    .table(restated.renames().table(old.name()))
                    .orElseThrow();
            if (!table.name().equals(old.name()) && !table.grouping().equals(GroupRules.NONE)) {
                madeRows(old.name(), table);
            }
            Dimension was = restated.was().dimension(old.name()).orElse(null);
            if (was != null) {
                Dimension dimension = restated.now().dimension(table.name()).orElseThrow();
                inferredMembers(was, dimension);
                if (dimension.history()) {
                    closedVersions(was, dimension);
                }
            }
        }
        indexes();
    }

    private void madeRows(String old, TargetTable table) throws SQLException {
        String name = table.name();
        for (String kind : MADE) {
            for (String relation : rowsOf(table.name(), table.modelling().history())) {
                replace(relation, "_source", "true", kind + old, kind + name);
            }
            if (table.contributors().isPresent()) {
                replace(work.table(table.sourceRows()), "_entity_source", "true", kind + old, kind + name);
            }
            replace("tributary.surrogate", "source", ours(name), kind + old, kind + name);
            replace("tributary.merged", "source", ours(name), kind + old, kind + name);
            replace("tributary.merged", "into_source", ours(name), kind + old, kind + name);
            for (String bookkeeping : List.of("alias", "former_entity", "entity_claim")) {
                replace("tributary." + bookkeeping, "_entity_source", ours(name), kind + old, kind + name);
            }
            // The table's rows are all put again, and those that it rejects return.
            work.run(
                    "DELETE FROM tributary.quarantine WHERE pipeline = ? AND source = ?",
                    work.destination().pipeline(),
                    kind + old);
        }
        // A roll-up may group by _source, and breaks the ties of "last" by it.
        Fact fact = restated.now().fact(name).orElse(null);
        if (fact != null) {
            for (Summary summary : fact.summaries()) {
                new Totals(work, fact, summary).fill();
            }
        }
    }

    private void replace(String relation, String column, String rows, String was, String now) throws SQLException {
        work.run("UPDATE " + relation + " SET " + column + " = ? WHERE " + column + " = ? AND " + rows, now, was);
    }

    /** An inferred member's {@code _source} has the name of its scope, and its {@code _key} that of the key column. */
    private void inferredMembers(Dimension was, Dimension dimension) throws SQLException {
        List<Scope> before = scopes(restated.was(), was);
        List<Scope> after = scopes(restated.now(), dimension);
        if (before.size() != after.size() || names(before).equals(names(after))) {
            return;
        }
        String renamed = Streams.zip(
                        names(before).stream(), names(after).stream(), (old, now) -> "(" + old + ", " + now + ")")
                .distinct()
                .collect(joining(", "));
        for (String relation : rowsOf(dimension.name(), dimension.history())) {
            relabel(relation, "_", RowId.INFERRED, "true", renamed);
        }
        relabel("tributary.alias", "", "", ours(dimension.name()), renamed);
        relabel("tributary.former_entity", "", "", ours(dimension.name()), renamed);
    }

    private void relabel(String relation, String underscore, String kind, String rows, String renamed)
            throws SQLException {
        work.run(StarTransaction.template(
                "relabel-inferred.sql",
                Map.of(
                        "relation",
                        relation,
                        "source",
                        underscore + "source",
                        "key",
                        underscore + "key",
                        "kind",
                        Sql.literal(kind),
                        "rows",
                        rows,
                        "renamed",
                        renamed)));
    }

    private static List<Scope> scopes(StarSchema schema, Dimension dimension) {
        return schema.linksTo(dimension).stream()
                .flatMap(link -> link.scopes().stream())
                .toList();
    }

    private static List<String> names(List<Scope> scopes) {
        return scopes.stream()
                .map(scope -> Sql.literal(scope.name()) + ", "
                        + Sql.literal(scope.key().name() + "="))
                .toList();
    }

    /** {@code _former} and {@code _filled} name columns. */
    private void closedVersions(Dimension was, Dimension dimension) throws SQLException {
        List<String> before = was.attributes().stream().map(Column::name).toList();
        List<String> after = dimension.attributes().stream().map(Column::name).toList();
        if (before.equals(after)) {
            return;
        }
        String names = Json.object(before, after);
        String history = work.table(dimension.versions());
        work.run(
                "UPDATE " + history
                        + " SET _former = (SELECT jsonb_object_agg(coalesce(?::jsonb ->> f.key, f.key), f.value)"
                        + " FROM jsonb_each(_former) f) WHERE _former IS NOT NULL",
                names);
        if (after.contains(CleaningPlan.FILLED.name())) {
            work.run(
                    "UPDATE " + history + " SET _filled = ARRAY(SELECT coalesce(?::jsonb ->> f.name, f.name)"
                            + " FROM unnest(_filled) f (name)) WHERE _filled IS NOT NULL",
                    names);
        }
    }

    private List<String> rowsOf(String table, boolean history) {
        return history
                ? List.of(work.table(table), work.table(Modelling.historyOf(table)))
                : List.of(work.table(table));
    }

    private String ours(String table) {
        return "(pipeline, table_name) = (" + work.id(table) + ")";
    }

    /**
     * The name of one of the star's indexes follows from its table and columns. Those of the renamed schema are made anew,
     * also where a name is in both schemas: after a swap, that index is on the wrong table or column.
     */
    private void indexes() throws SQLException {
        List<Index> before = List.copyOf(restated.was().indexes());
        List<Index> after = List.copyOf(restated.now().indexes());
        // Both schemas list their indexes in one order.
        List<Index> right = IntStream.range(0, Math.min(before.size(), after.size()))
                .filter(i -> before.get(i).equals(after.get(i)))
                .mapToObj(before::get)
                .toList();
        for (Index index : before) {
            if (!right.contains(index)) {
                work.run("DROP INDEX IF EXISTS " + work.table(index.name()));
            }
        }
        for (Index index : after) {
            if (!right.contains(index)) {
                work.run(index.create(work.destination()));
            }
        }
    }
}
