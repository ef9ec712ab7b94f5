package dev.tributary.operators.warehouse.postgres.merge;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import java.util.List;

/**
 * Tells whoever queries a table that a column lacks some sources' values. For example, if {@code south.person.gender} may
 * belong in {@code sex} but has a column of its own, the comments of both columns say so.
 */
public final class KeptApart {
    private KeptApart() {}

    /** The values of {@code sources} are in {@code column}, although they may belong in {@code twin}. */
    private record Twins(String table, String column, String twin, String sources) {}

    /** A sentence for each column that is kept apart. */
    public static List<String> notes(Catalog catalog) {
        return twins(catalog).stream()
                .map(twins -> "Column " + twins.table() + "." + twins.twin() + " lacks the values of " + twins.sources()
                        + ". They may belong there, but are kept apart in " + twins.column()
                        + " until you accept or reject that.")
                .toList();
    }

    /** By relation and column, the lines for its comment. */
    static ListMultimap<List<String>, String> lines(Catalog catalog) {
        ListMultimap<List<String>, String> lines = ArrayListMultimap.create();
        for (Twins twins : twins(catalog)) {
            for (String relation : Layout.holding(catalog.table(twins.table()).orElseThrow())) {
                lines.put(
                        List.of(relation, twins.twin()),
                        "this column lacks the values of " + twins.sources() + ", which are in column "
                                + Sql.quote(twins.column()) + ".");
                lines.put(
                        List.of(relation, twins.column()),
                        "the values of " + twins.sources() + " are here, and not in column " + Sql.quote(twins.twin())
                                + ", where they may belong. tributary.dictionary says why.");
            }
        }
        return lines;
    }

    private static List<Twins> twins(Catalog catalog) {
        SetMultimap<List<String>, String> sources = LinkedHashMultimap.create();
        for (Decision decision : catalog.decisions()) {
            for (Decision.Placement placed : decision.columns()) {
                String twin = placed.proposal();
                // What a model leaves out has no column to point to.
                if (placed.status() == Decision.Status.PROPOSED
                        && twin != null
                        && catalog.table(decision.target())
                                .filter(table -> table.declared() == null)
                                .isPresent()) {
                    sources.put(
                            List.of(decision.target(), placed.column(), twin),
                            decision.table().toString());
                }
            }
        }
        return sources.keySet().stream()
                .map(names ->
                        new Twins(names.get(0), names.get(1), names.get(2), String.join(", ", sources.get(names))))
                .toList();
    }
}
