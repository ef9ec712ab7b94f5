package dev.tributary.operators.link;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one component. It joins rows along the edges, the likeliest first, unless their entities conflict or a row
 * has another partner that is nearly as good and cannot be the same entity.
 */
final class Resolver {
    private static final LinkParameters.Grades GRADES = LinkParameters.GRADES;
    private static final String POOLED =
            "other rows of the two entities agree as well, and the score is that of all their rows";

    private record Edge(int first, int second, Judgement judgement) {
        int other(int row) {
            return row == first ? second : first;
        }
    }

    private final Linker linker;
    private final List<Features> rows;
    private final Map<RowId, Integer> positions = new HashMap<>();
    private final Clusters clusters;

    /** By row, its edges, the likeliest first. */
    private final ListMultimap<Integer, Edge> edgesOf = ArrayListMultimap.create();

    private final List<Link> links = new ArrayList<>();

    Resolver(Linker linker, List<Features> rows) {
        this.linker = linker;
        this.rows = rows.stream().sorted(Comparator.comparing(Features::id)).toList();
        this.rows.forEach(row -> positions.put(row.id(), positions.size()));
        clusters = new Clusters(linker, this.rows);
    }

    Resolution resolve(Collection<RowPair> candidates, Collection<RowPair> together, Collection<RowPair> apart) {
        edges(apart).forEach(edge -> clusters.part(edge.first(), edge.second()));
        for (Edge edge : edges(together)) {
            if (!clusters.parted(edge.first(), edge.second())) {
                join(edge, edge.judgement().probability(), "a person decided so");
            }
        }
        List<Edge> edges = edges(candidates);
        if (linker.safeguards.forbidChains()) {
            // A look-alike within a source must not take a row from its partner in another.
            joinAlong(edges.stream()
                    .filter(edge -> !clusters.haveOneSource(edge.first(), edge.second()))
                    .toList());
        }
        joinAlong(edges);
        proposeRest(edges);
        links.sort(Link.ORDER);
        return new Resolution(clusters.entities(), List.copyOf(links));
    }

    private void joinAlong(List<Edge> edges) {
        edgesOf.clear();
        for (Edge edge : edges) {
            edgesOf.put(edge.first(), edge);
            edgesOf.put(edge.second(), edge);
        }
        int before = -1;
        for (int pass = 0; pass < GRADES.passes() && links.size() > before; pass++) {
            before = links.size();
            for (Edge edge : edges) {
                tryToJoin(edge, pass > 0);
            }
        }
    }

    /** @param pooling whether the rows that were joined before may add their evidence */
    private void tryToJoin(Edge edge, boolean pooling) {
        int a = edge.first();
        int b = edge.second();
        Judgement own = edge.judgement();
        if (clusters.joined(a, b) || own.objection() != null || !(pooling || own.links()) || clusters.exclude(a, b)) {
            return;
        }
        Judgement judgement = own.links() ? own : clusters.standing(a, b).pooled();
        if (own.links() || (judgement.links() && judgement.isBeyondChance())) {
            double odds = odds(edge, pooling);
            double score = odds / (1 + odds + rivals(edge, a, pooling) + rivals(edge, b, pooling));
            if (score >= GRADES.linked()) {
                join(edge, score, own.links() ? null : POOLED);
            }
        }
    }

    private double odds(Edge edge, boolean pooling) {
        double own = edge.judgement().odds();
        return pooling
                ? Math.max(
                        own,
                        clusters.standing(edge.first(), edge.second()).pooled().odds())
                : own;
    }

    /** The odds of the row's other partners that it could join, but not together with this edge's. */
    private double rivals(Edge edge, int row, boolean pooling) {
        double negligible = edge.judgement().odds() / GRADES.outclassed() / GRADES.outclassed();
        Set<Integer> seen = new HashSet<>(List.of(clusters.of(edge.first()), clusters.of(edge.second())));
        double sum = 0;
        for (Edge other : edgesOf.get(row)) {
            int rival = other.other(row);
            if (other.judgement().odds() < negligible) {
                break;
            }
            if (seen.add(clusters.of(rival))
                    && clusters.exclude(rival, edge.other(row))
                    && !clusters.exclude(rival, row)) {
                sum += odds(other, pooling);
            }
        }
        return sum;
    }

    private void join(Edge edge, double score, @Nullable String reason) {
        if (!clusters.joined(edge.first(), edge.second())) {
            clusters.join(edge.first(), edge.second());
        }
        links.add(linker.link(pair(edge), Grade.LINKED, edge.judgement(), score, reason));
    }

    /** Gives two entities that may be one their best edge as a possible link. */
    private void proposeRest(List<Edge> edges) {
        Set<Set<Integer>> proposed = new HashSet<>();
        for (Edge edge : edges) {
            int a = edge.first();
            int b = edge.second();
            Judgement judgement = edge.judgement();
            if (judgement.probability() < GRADES.possible()
                    || clusters.joined(a, b)
                    || clusters.parted(a, b)
                    || !proposed.add(Set.of(clusters.of(a), clusters.of(b)))) {
                continue;
            }
            String conflict = clusters.isSingle(a) && clusters.isSingle(b)
                    ? null
                    : clusters.standing(a, b).conflict();
            double odds = judgement.odds();
            double taken = conflict == null ? 0 : Math.max(heldBy(a), heldBy(b));
            if (taken <= GRADES.outclassed() * odds || judgement.links()) {
                double score = odds / (1 + odds + rivals(edge, a, false) + rivals(edge, b, false));
                String reason = judgement.objection() != null ? judgement.objection() : conflict;
                links.add(linker.link(
                        pair(edge),
                        Grade.POSSIBLE,
                        judgement,
                        score,
                        reason == null && judgement.links() ? "another row is nearly as good a partner" : reason));
            }
        }
    }

    /** The odds of the row's best edge within its entity. */
    private double heldBy(int row) {
        return edgesOf.get(row).stream()
                .filter(edge -> clusters.joined(edge.first(), edge.second()))
                .mapToDouble(edge -> edge.judgement().odds())
                .findFirst()
                .orElse(0);
    }

    private List<Edge> edges(Collection<RowPair> pairs) {
        List<Edge> edges = new ArrayList<>();
        Set<List<Integer>> seen = new HashSet<>();
        for (RowPair pair : pairs) {
            Integer a = positions.get(pair.first());
            Integer b = positions.get(pair.second());
            if (a != null && b != null && !a.equals(b) && seen.add(List.of(Math.min(a, b), Math.max(a, b)))) {
                edges.add(new Edge(Math.min(a, b), Math.max(a, b), clusters.judge(a, b)));
            }
        }
        edges.sort(Comparator.comparingDouble((Edge edge) -> -edge.judgement().odds())
                .thenComparingInt(Edge::first)
                .thenComparingInt(Edge::second));
        return edges;
    }

    private RowPair pair(Edge edge) {
        return RowPair.of(rows.get(edge.first()).id(), rows.get(edge.second()).id());
    }
}
