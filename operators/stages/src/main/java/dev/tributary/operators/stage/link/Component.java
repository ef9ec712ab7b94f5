package dev.tributary.operators.stage.link;

import com.google.common.collect.Sets;
import dev.tributary.operators.link.Features;
import dev.tributary.operators.link.Grade;
import dev.tributary.operators.link.Link;
import dev.tributary.operators.link.Linker;
import dev.tributary.operators.link.Resolution;
import dev.tributary.state.link.Candidates;
import dev.tributary.state.link.LinkNode;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rows that candidate pairs and people's links connect with one row. No row outside it bears on their entities.
 *
 * @param matched the pairs that agree under {@code match-on}
 */
record Component(
        Map<RowId, LinkNode> nodes,
        Set<RowPair> alike,
        Set<RowPair> matched,
        Set<RowPair> together,
        Set<RowPair> apart) {

    static Component around(LinkNode start, LinkGraph graph, TableModels models) throws Exception {
        Component all =
                new Component(new HashMap<>(), new HashSet<>(), new HashSet<>(), new HashSet<>(), new HashSet<>());
        all.nodes.put(start.member().id(), start);
        Deque<RowId> open = new ArrayDeque<>(all.nodes.keySet());
        while (!open.isEmpty()) {
            RowId row = open.pop();
            for (Candidates.Candidate other : graph.candidates(row)) {
                if (all.reach(other.id(), graph, open)) {
                    (other.exact() ? all.matched : all.alike).add(RowPair.of(row, other.id()));
                }
            }
            for (RowPair pair : models.together(row)) {
                if (all.reach(pair.other(row), graph, open)) {
                    all.together.add(pair);
                }
            }
            all.apart.addAll(models.apart(row));
        }
        all.apart.removeIf(pair -> !all.nodes.containsKey(pair.first()) || !all.nodes.containsKey(pair.second()));
        return all;
    }

    /** Adds a row unless it is in already. Returns false if the table has no such row. */
    private boolean reach(RowId row, LinkGraph graph, Deque<RowId> open) throws Exception {
        if (!nodes.containsKey(row)) {
            LinkNode node = graph.node(row);
            if (node == null) {
                return false;
            }
            nodes.put(row, node);
            open.push(row);
        }
        return true;
    }

    Resolution resolve(Linker linker) {
        if (nodes.size() == 1) {
            return new Resolution(List.of(List.copyOf(nodes.keySet())), List.of());
        }
        List<Features> rows = nodes.values().stream()
                .map(node -> linker.features(Links.rowOf(node.member())))
                .toList();
        Resolution resolution =
                linker.resolve(rows, alike, Sets.difference(Sets.union(together, matched), apart), apart);
        return new Resolution(
                resolution.entities(),
                resolution.links().stream().map(this::explained).toList());
    }

    /** The linker takes a match for a person's decision. */
    private Link explained(Link link) {
        return link.grade() == Grade.LINKED && matched.contains(link.pair()) && !together.contains(link.pair())
                ? new Link(
                        link.pair(),
                        link.grade(),
                        link.score(),
                        link.weight(),
                        link.shares(),
                        "They agree under match-on.")
                : link;
    }
}
