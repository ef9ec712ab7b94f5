package dev.tributary.operators.stage.link;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import dev.tributary.state.link.LinkNode;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.rule.RowDecision;
import dev.tributary.state.rule.SeenRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the pairs of a component that only a person may link. A rejected row that is gone may be back under another key, as
 * after any edit in a table without one.
 */
final class Doubts {
    private final Map<RowId, LinkNode> nodes;
    private final LinkGraph graph;
    private final TableModels models;
    private final MutableGraph<RowId> accepted = GraphBuilder.undirected().build();
    private final Map<RowId, Map<String, Integer>> marks = new HashMap<>();

    Doubts(Map<RowId, LinkNode> nodes, Set<RowPair> together, LinkGraph graph, TableModels models) {
        this.nodes = nodes;
        this.graph = graph;
        this.models = models;
        nodes.keySet().forEach(accepted::addNode);
        together.forEach(pair -> accepted.putEdge(pair.first(), pair.second()));
    }

    Set<RowPair> after(RowDecision rejection) throws Exception {
        List<SeenRow> firstGone = gone(rejection.first());
        List<SeenRow> secondGone = gone(rejection.second());
        Set<RowId> first = known(rejection.first());
        Set<RowId> second = known(rejection.second());
        Set<RowPair> pairs = new HashSet<>();
        add(first, Sets.difference(ofSources(secondGone), first), pairs);
        add(second, Sets.difference(ofSources(firstGone), second), pairs);
        Set<RowId> known = Sets.union(first, second);
        add(Sets.difference(like(firstGone), known), Sets.difference(like(secondGone), known), pairs);
        return pairs;
    }

    Set<RowPair> afterAllHaveGone(RowDecision rejection) {
        Set<RowPair> pairs = new HashSet<>();
        Set<RowId> first = like(rejection.first());
        if (!first.isEmpty()) {
            add(first, like(rejection.second()), pairs);
        }
        return pairs;
    }

    private void add(Set<RowId> some, Set<RowId> others, Set<RowPair> pairs) {
        for (RowId one : some) {
            Sets.difference(others, Graphs.reachableNodes(accepted, one))
                    .forEach(other -> pairs.add(RowPair.of(one, other)));
        }
    }

    private List<SeenRow> gone(List<SeenRow> side) throws Exception {
        List<SeenRow> gone = new ArrayList<>();
        for (SeenRow row : side) {
            LinkNode node = nodes.containsKey(row.id()) ? nodes.get(row.id()) : graph.node(row.id());
            if (node == null || row.isUnlike(marksOf(node))) {
                gone.add(row);
            }
        }
        return gone;
    }

    /** The side's rows, and those that people have linked to them. */
    private Set<RowId> known(List<SeenRow> side) {
        return side.stream()
                .map(SeenRow::id)
                .filter(nodes::containsKey)
                .flatMap(row -> Graphs.reachableNodes(accepted, row).stream())
                .collect(toSet());
    }

    private Set<RowId> ofSources(List<SeenRow> gone) {
        Set<String> sources = gone.stream().map(row -> row.id().source()).collect(toSet());
        return Sets.filter(nodes.keySet(), row -> sources.contains(row.source()));
    }

    private Set<RowId> like(List<SeenRow> gone) {
        Set<RowId> like = new HashSet<>();
        for (SeenRow row : gone) {
            nodes.forEach((id, node) -> {
                if (id.source().equals(row.id().source()) && row.isLike(marksOf(node))) {
                    like.add(id);
                }
            });
        }
        return like;
    }

    private Map<String, Integer> marksOf(LinkNode node) {
        return marks.computeIfAbsent(node.member().id(), unused -> models.marks(node.member()));
    }
}
