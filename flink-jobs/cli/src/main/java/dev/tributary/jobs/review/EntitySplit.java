package dev.tributary.jobs.review;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.tributary.operators.link.Features;
import dev.tributary.operators.link.Linker;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Shares out an entity's rows among those that people have parted. Each goes where it clearly fits best, or nowhere. */
final class EntitySplit {
    /** By how many bits a row must fit one side better than the other. */
    private static final double MARGIN = 3;

    private record Edge(int one, int other) {}

    private final List<RowId> ids;
    private final double[][] weights;
    private final int[] part;
    private final List<Edge> parted;

    private EntitySplit(List<Features> rows, List<RowPair> apart) {
        ids = List.copyOf(Lists.transform(rows, Features::id));
        weights = new double[rows.size()][rows.size()];
        part = IntStream.range(0, rows.size()).toArray();
        parted = edges(apart);
    }

    static List<List<RowId>> of(Linker linker, List<Features> entity, List<RowPair> together, List<RowPair> apart) {
        List<Features> rows =
                entity.stream().sorted(Comparator.comparing(Features::id)).toList();
        EntitySplit split = new EntitySplit(rows, apart);
        List<Edge> all = new ArrayList<>();
        for (int one = 0; one < rows.size(); one++) {
            for (int other = 0; other < one; other++) {
                double weight = linker.compare(rows.get(one), rows.get(other)).weight();
                split.weights[one][other] = weight;
                split.weights[other][one] = weight;
                all.add(new Edge(one, other));
            }
        }
        all.sort(Comparator.comparingDouble(edge -> -split.weights[edge.one()][edge.other()]));
        split.edges(together).forEach(edge -> split.join(edge, true));
        all.forEach(edge -> split.join(edge, false));
        return Multimaps.index(split.ids, id -> split.part[split.ids.indexOf(id)]).asMap().values().stream()
                .map(List::copyOf)
                .toList();
    }

    private List<Edge> edges(List<RowPair> pairs) {
        return pairs.stream()
                .map(pair -> new Edge(ids.indexOf(pair.first()), ids.indexOf(pair.second())))
                .filter(edge -> edge.one() >= 0 && edge.other() >= 0)
                .toList();
    }

    private void join(Edge edge, boolean decided) {
        int one = part[edge.one()];
        int other = part[edge.other()];
        if (one != other
                && !opposed(one).contains(other)
                && (decided || (prefers(one, other) && prefers(other, one)))) {
            Arrays.setAll(part, row -> part[row] == other ? one : part[row]);
        }
    }

    /** Whether a part fits another clearly better than any that it could join instead. */
    private boolean prefers(int own, int chosen) {
        List<Integer> closed = opposed(own);
        return opposed(chosen).stream()
                .filter(rival -> !closed.contains(rival))
                .allMatch(rival -> fit(own, chosen) - fit(own, rival) >= MARGIN);
    }

    /** The parts that people have parted from this one. */
    private List<Integer> opposed(int own) {
        return parted.stream()
                .filter(edge -> part[edge.one()] == own || part[edge.other()] == own)
                .map(edge -> part[edge.one()] == own ? part[edge.other()] : part[edge.one()])
                .distinct()
                .toList();
    }

    private double fit(int one, int other) {
        return rowsOf(one)
                .mapToDouble(row ->
                        rowsOf(other).mapToDouble(to -> weights[row][to]).max().orElseThrow())
                .max()
                .orElseThrow();
    }

    private IntStream rowsOf(int own) {
        return IntStream.range(0, part.length).filter(row -> part[row] == own);
    }
}
