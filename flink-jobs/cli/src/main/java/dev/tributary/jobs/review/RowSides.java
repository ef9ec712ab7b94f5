package dev.tributary.jobs.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import dev.tributary.jobs.decision.DecidedRows;
import dev.tributary.jobs.decision.Decisions;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.plan.LinkedRows;
import dev.tributary.operators.link.Features;
import dev.tributary.operators.link.Linker;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.RowMarks;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.rule.RowDecision;
import dev.tributary.state.rule.SeenRow;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records with new decisions on one table's rows what those rows are like, and for a rejection which rows are on each side. */
final class RowSides {
    /** A side has each of its rows parted from each of the other's, so a larger entity is known only by its named row. */
    private static final int MOST_ROWS = 200;
    /** A value that this share of the rows has, such as a sex, says little about who a row is. */
    private static final double COMMON = 0.2;

    private static final int FEWEST_COMMON = 5;

    private final LinkedRows table;
    private final @Nullable Linker linker;
    private final List<LinkColumn> compared;
    private final Multiset<Map.Entry<String, Integer>> sampled = HashMultiset.create();
    private final double common;
    private final Map<RowId, LinkedRows.Row> rows = new HashMap<>();

    /** By row, the rows of its entity once the decisions hold. */
    private final Map<RowId, List<RowId>> entities = new HashMap<>();

    private RowSides(LinkedRows table) throws SQLException {
        this.table = table;
        LinkModel model = table.model().orElse(null);
        linker = model == null ? null : new Linker(model);
        compared = table.plan().columns().stream()
                .filter(column -> model == null
                        || model.fields().stream()
                                .flatMap(field -> field.readings().stream())
                                .anyMatch(reading -> reading.slots().contains(column.slot())))
                .toList();
        List<LinkedRows.Row> sample = table.sample();
        sample.forEach(row -> sampled.addAll(table.marks(row).entrySet()));
        common = Math.max(FEWEST_COMMON, COMMON * sample.size());
    }

    /** Completes those of the decisions with these ids that are on rows and have no sides yet. */
    static Decisions record(Decisions decisions, Set<String> ids, Destination destination, Catalog catalog)
            throws SQLException {
        Map<String, Ruling> rulings = new HashMap<>(decisions.byId());
        for (LinkedRows table : LinkedRows.all(destination, catalog)) {
            List<Ruling> fresh = decisions.onRows().stream()
                    .filter(ruling -> ruling.sides() == null && ids.contains(ruling.id()))
                    .filter(ruling ->
                            ruling.subject().table().equals(table.plan().table()))
                    .toList();
            if (!fresh.isEmpty()) {
                RowSides sides = new RowSides(table);
                sides.read(fresh, new DecidedRows(decisions));
                fresh.forEach(ruling -> rulings.put(ruling.id(), sides.complete(ruling)));
            }
        }
        return new Decisions(decisions.file(), rulings);
    }

    private void read(List<Ruling> fresh, DecidedRows decided) throws SQLException {
        rows.putAll(table.byId(
                fresh.stream().flatMap(ruling -> ruling.rows().ids().stream()).toList()));
        List<LinkedRows.Row> members =
                table.members(rows.values().stream().map(LinkedRows.Row::entity).collect(toSet()));
        members.forEach(row -> rows.put(row.id(), row));
        String name = table.plan().table();
        List<RowPair> together =
                decided.together(name).stream().map(RowDecision::named).toList();
        List<RowPair> apart = decided.apart(name).stream()
                .flatMap(rejection -> rejection.pairs().stream())
                .toList();
        for (Collection<LinkedRows.Row> entity :
                Multimaps.index(members, LinkedRows.Row::entity).asMap().values()) {
            if (entity.size() <= MOST_ROWS) {
                split(entity, together, apart).forEach(part -> part.forEach(row -> entities.put(row, part)));
            }
        }
    }

    /** An entity stays whole unless a rejection parts two of its rows. */
    private List<List<RowId>> split(Collection<LinkedRows.Row> entity, List<RowPair> together, List<RowPair> apart) {
        Set<RowId> ids = entity.stream().map(LinkedRows.Row::id).collect(toSet());
        if (apart.stream().noneMatch(pair -> ids.contains(pair.first()) && ids.contains(pair.second()))) {
            return List.of(ids.stream().sorted().toList());
        }
        if (linker == null) {
            return List.of();
        }
        List<Features> features =
                entity.stream().map(row -> linker.features(row.values())).toList();
        return EntitySplit.of(linker, features, together, apart);
    }

    private Ruling complete(Ruling ruling) {
        RowPair named = ruling.rows().named();
        boolean whole = !ruling.accepted();
        return ruling.withSides(new RowDecision(side(named.first(), whole), side(named.second(), whole)));
    }

    private List<SeenRow> side(RowId named, boolean whole) {
        List<SeenRow> side =
                new ArrayList<>(List.of(rows.containsKey(named) ? seen(named) : new SeenRow(named, Map.of())));
        if (whole) {
            entities.getOrDefault(named, List.of()).stream()
                    .filter(row -> !row.equals(named))
                    .forEach(row -> side.add(seen(row)));
        }
        return side;
    }

    /** A row's own key says nothing about whether it has passed to another. */
    private SeenRow seen(RowId id) {
        LinkedRows.Row row = requireNonNull(rows.get(id));
        List<LinkColumn> columns = compared.stream()
                .filter(column -> !id.key().equals(row.values().value(column.slot())))
                .toList();
        return new SeenRow(
                id, Maps.filterEntries(RowMarks.of(row.values(), columns), mark -> sampled.count(mark) < common));
    }
}
