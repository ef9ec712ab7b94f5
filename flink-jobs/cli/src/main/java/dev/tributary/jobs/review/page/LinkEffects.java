package dev.tributary.jobs.review.page;

import static dev.tributary.jobs.review.page.Wording.count;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.star.StarNames;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.rule.Modelling;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Says what linking or parting rows would do to a table's entities, which the page calls records, and to their facts. */
final class LinkEffects {
    private static final String FACTS = Sql.resource(LinkEffects.class, "entity-facts.sql");

    private final WarehouseReads reads;
    private final LinkedTable rows;
    private final TargetTable table;

    /** The facts of one entity. Of entities that merge, the one with the least {@code firstKey} keeps its own. */
    private record Facts(long firstKey, long rows) {}

    LinkEffects(WarehouseReads reads, LinkedTable rows) {
        this.reads = reads;
        this.rows = rows;
        this.table = rows.table();
    }

    List<String> ofLinking(List<RowPair> pairs) throws SQLException {
        List<Set<RowId>> merges = merges(pairs);
        List<RowId> entities = merges.stream().flatMap(Set::stream).toList();
        if (entities.isEmpty()) {
            return List.of("They are one record already, and will stay so even if their values change.");
        }
        long members = rows.sizes(entities).values().stream()
                .mapToLong(Long::longValue)
                .sum();
        List<String> sentences = new ArrayList<>();
        sentences.add(String.format(
                Locale.ROOT,
                "%s of %s become %,d, made of %s.",
                count(entities.size(), "record"),
                table.name(),
                merges.size(),
                count(members, "source row")));
        facts(entities).forEach((name, byEntity) -> {
            long moving = merges.stream()
                    .flatMap(merge -> merge.stream()
                            .flatMap(entity -> Stream.ofNullable(byEntity.get(entity)))
                            .sorted(Comparator.comparingLong(Facts::firstKey))
                            .skip(1))
                    .mapToLong(Facts::rows)
                    .sum();
            long all = byEntity.values().stream().mapToLong(Facts::rows).sum();
            if (all > 0) {
                sentences.add(String.format(
                        Locale.ROOT,
                        "Of their %s in %s, %,d will move to the %s.",
                        count(all, "row"),
                        name,
                        moving,
                        merges.size() == 1 ? "record that stays" : "records that stay"));
            }
        });
        return sentences;
    }

    List<String> ofParting(LinkedTable.SourceRow one, LinkedTable.SourceRow other) throws SQLException {
        if (!one.entity().equals(other.entity())) {
            return List.of("They stay separate records, however alike they become. You are not asked again.");
        }
        long members = rows.sizes(List.of(one.entity())).getOrDefault(one.entity(), 0L);
        List<String> sentences = new ArrayList<>();
        sentences.add(
                members == 2
                        ? "1 record of " + table.name() + " becomes 2."
                        : "1 record of " + table.name() + ", made of " + count(members, "source row")
                                + ", is split. The other rows go where they fit best.");
        facts(List.of(one.entity()))
                .forEach((name, byEntity) -> byEntity.values().stream()
                        .filter(facts -> facts.rows() > 0)
                        .forEach(facts -> sentences.add("It has " + count(facts.rows(), "row") + " in " + name
                                + ". Each goes with the source row that it names.")));
        return sentences;
    }

    /** The sets of entities that each become one. */
    private List<Set<RowId>> merges(List<RowPair> pairs) throws SQLException {
        Map<RowId, LinkedTable.SourceRow> found = rows.rows(pairs.stream()
                .flatMap(pair -> Stream.of(pair.first(), pair.second()))
                .toList());
        MutableGraph<RowId> joined = GraphBuilder.undirected().build();
        for (RowPair pair : pairs) {
            LinkedTable.SourceRow one = found.get(pair.first());
            LinkedTable.SourceRow other = found.get(pair.second());
            if (one != null && other != null && !one.entity().equals(other.entity())) {
                joined.putEdge(one.entity(), other.entity());
            }
        }
        List<Set<RowId>> merges = new ArrayList<>();
        Set<RowId> seen = new HashSet<>();
        for (RowId entity : joined.nodes()) {
            if (!seen.contains(entity)) {
                Set<RowId> merge = Graphs.reachableNodes(joined, entity);
                merges.add(merge);
                seen.addAll(merge);
            }
        }
        return merges;
    }

    /** By each reference that leads from a table of facts to this one, the facts of these entities. */
    private Map<String, Map<RowId, Facts>> facts(List<RowId> entities) throws SQLException {
        Destination warehouse = reads.state().warehouseOf(table);
        Catalog catalog = reads.state().loaded().in(warehouse.warehouse());
        String members =
                warehouse.table(table.modelling().history() ? Modelling.historyOf(table.name()) : table.name());
        Map<String, Map<RowId, Facts>> byReference = new LinkedHashMap<>();
        for (Map.Entry<String, StarNames> star : StarNames.of(catalog).entrySet()) {
            String fact = star.getKey();
            Map<List<String>, String> keys = Maps.filterKeys(
                    star.getValue().keys(), path -> end(catalog, fact, path).equals(table.name()));
            for (Map.Entry<List<String>, String> key : keys.entrySet()) {
                byReference.put(
                        keys.size() == 1 ? fact : fact + " by " + String.join(".", key.getKey()),
                        ImmutableMap.copyOf(Sql.list(
                                reads.connection(table),
                                FACTS.formatted(members, warehouse.table(fact), Sql.quote(key.getValue())),
                                row -> Map.entry(LinkedTable.id(row, 1), new Facts(row.getLong(3), row.getLong(4))),
                                LinkedTable.arrays(entities))));
            }
        }
        return byReference;
    }

    /** The table to which a path of referring columns leads. */
    private static String end(Catalog catalog, String start, List<String> path) {
        String reached = start;
        for (String column : path) {
            reached = catalog.table(reached).stream()
                    .flatMap(each -> each.modelling().references().stream())
                    .filter(reference -> reference.column().equals(column))
                    .map(Modelling.Reference::table)
                    .findFirst()
                    .orElse("");
        }
        return reached;
    }
}
