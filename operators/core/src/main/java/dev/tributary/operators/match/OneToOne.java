package dev.tributary.operators.match;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.matching.MaximumWeightBipartiteMatching;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;

/** Chooses among weighted pairs so that no end is used twice. */
final class OneToOne {
    private OneToOne() {}

    /** The subset of the greatest weight, in the order of {@code candidates}. Whole weights make the sums exact. */
    static <T> List<T> best(
            List<T> candidates, Function<T, Object> left, Function<T, Object> right, ToDoubleFunction<T> weight) {
        Graph<Integer, DefaultWeightedEdge> graph = new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
        Map<Object, Integer> sources = new LinkedHashMap<>();
        Map<Object, Integer> targets = new LinkedHashMap<>();
        Map<DefaultWeightedEdge, T> pairs = new LinkedHashMap<>();
        for (T pair : candidates) {
            int source = sources.computeIfAbsent(left.apply(pair), end -> 2 * sources.size());
            int target = targets.computeIfAbsent(right.apply(pair), end -> 2 * targets.size() + 1);
            pairs.put(Graphs.addEdgeWithVertices(graph, source, target, weight.applyAsDouble(pair)), pair);
        }
        pairs.keySet()
                .retainAll(new MaximumWeightBipartiteMatching<>(
                                graph, new LinkedHashSet<>(sources.values()), new LinkedHashSet<>(targets.values()))
                        .getMatching()
                        .getEdges());
        return List.copyOf(pairs.values());
    }

    /** A score as a weight. It is cubed, so that one sure pair outweighs two doubtful ones. */
    static double weight(double score) {
        return Math.rint(1e6 * score * score * score);
    }
}
