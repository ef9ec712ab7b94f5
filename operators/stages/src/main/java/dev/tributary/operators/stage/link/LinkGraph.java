package dev.tributary.operators.stage.link;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.link.Candidates;
import dev.tributary.state.link.LinkNode;
import dev.tributary.state.link.LinkStep;
import dev.tributary.state.link.ResolveProgress;
import dev.tributary.state.link.StaleRows;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.row.Stamp;
import dev.tributary.state.rule.RowDecision;
import dev.tributary.state.serializer.StateTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/** One table's rows, the candidate pairs between them, and the queue of rows to resolve. The table must be the current key. */
final class LinkGraph {
    /** Pairs and stale rows are gathered on the heap, and stored at this many and at each barrier. */
    private static final int GATHERED = 5_000;

    private final State state;
    private final Map<Edge, Pending> edges = new LinkedHashMap<>();
    private final Map<RowId, Stamp> stale = new LinkedHashMap<>();
    private ResolveProgress progress;

    /** The handles that all tables share. */
    record State(
            MapState<String, LinkNode> nodes,
            MapState<String, Candidates> candidates,
            MapState<Long, StaleRows> queue,
            ValueState<ResolveProgress> progress) {
        static final String PROGRESS = "progress";

        static State in(KeyedStateStore store) {
            return new State(
                    store.getMapState(new MapStateDescriptor<>("nodes", Types.STRING, StateTypes.of(LinkNode.class))),
                    store.getMapState(
                            new MapStateDescriptor<>("candidates", Types.STRING, StateTypes.of(Candidates.class))),
                    store.getMapState(new MapStateDescriptor<>("queue", Types.LONG, StateTypes.of(StaleRows.class))),
                    store.getState(new ValueStateDescriptor<>(PROGRESS, StateTypes.of(ResolveProgress.class))));
        }
    }

    private record Edge(RowPair pair, boolean exact) {}

    /** By how many blocks an edge's count has changed, and the first cause of that. */
    private record Pending(int blocks, Stamp cause) {}

    LinkGraph(State state) throws Exception {
        this.state = state;
        progress = Objects.requireNonNullElse(state.progress().value(), ResolveProgress.NONE);
    }

    @Nullable
    LinkNode node(RowId id) throws Exception {
        return state.nodes().get(Links.keyOf(id));
    }

    void put(LinkNode node) throws Exception {
        state.nodes().put(Links.keyOf(node.member().id()), node);
    }

    void remove(RowId id) throws Exception {
        state.nodes().remove(Links.keyOf(id));
    }

    /** The decisions that have none of their rows left. */
    List<RowDecision> withoutRows(List<RowDecision> decisions) throws Exception {
        List<RowDecision> orphans = new ArrayList<>();
        for (RowDecision decision : decisions) {
            boolean left = false;
            for (RowId id : decision.ids()) {
                left = left || state.nodes().contains(Links.keyOf(id));
            }
            if (!left) {
                orphans.add(decision);
            }
        }
        return orphans;
    }

    List<Candidates.Candidate> candidates(RowId id) throws Exception {
        Candidates stored = state.candidates().get(Links.keyOf(id));
        return stored == null ? List.of() : stored.all();
    }

    void count(LinkStep.OfPair step) throws Exception {
        edges.merge(
                new Edge(step.pair(), step.exact()),
                new Pending(step.added() ? 1 : -1, step.stamp()),
                (first, next) -> new Pending(first.blocks() + next.blocks(), first.cause()));
        if (edges.size() >= GATHERED) {
            storeEdges();
        }
    }

    /** Queues a row, so that its entity is worked out again. */
    void markStale(RowId id, Stamp cause) throws Exception {
        stale.putIfAbsent(id, cause);
        if (stale.size() >= GATHERED) {
            storeStale();
        }
    }

    /** Stores what has been gathered. At a barrier, the graph is then that of the rows as they are. */
    void store() throws Exception {
        storeEdges();
        storeStale();
    }

    ResolveProgress progress() {
        return progress;
    }

    boolean hasStale() {
        return progress.head() < progress.tail();
    }

    /** Takes the oldest rows off the queue. */
    StaleRows takeStale() throws Exception {
        StaleRows rows = requireNonNull(state.queue().get(progress.head()));
        state.queue().remove(progress.head());
        update(new ResolveProgress(progress.head() + 1, progress.tail(), progress.announced()));
        return rows;
    }

    void announced(int generation) throws Exception {
        update(new ResolveProgress(progress.head(), progress.tail(), generation));
    }

    /** Forgets a table whose rows have all left. */
    void clear() {
        state.queue().clear();
        state.progress().clear();
    }

    private void storeEdges() throws Exception {
        for (Map.Entry<Edge, Pending> entry : edges.entrySet()) {
            if (entry.getValue().blocks() != 0) {
                RowPair pair = entry.getKey().pair();
                recount(pair.first(), pair.second(), entry.getKey().exact(), entry.getValue());
                recount(pair.second(), pair.first(), entry.getKey().exact(), entry.getValue());
            }
        }
        edges.clear();
    }

    private void recount(RowId row, RowId other, boolean exact, Pending change) throws Exception {
        List<Candidates.Candidate> all = new ArrayList<>();
        int before = 0;
        for (Candidates.Candidate candidate : candidates(row)) {
            if (candidate.id().equals(other) && candidate.exact() == exact) {
                before = candidate.blocks();
            } else {
                all.add(candidate);
            }
        }
        int after = before + change.blocks();
        if (after != 0) {
            all.add(new Candidates.Candidate(other, exact, after));
        }
        if (all.isEmpty()) {
            state.candidates().remove(Links.keyOf(row));
        } else {
            state.candidates().put(Links.keyOf(row), new Candidates(all));
        }
        if (before == 0 || after == 0) {
            markStale(row, change.cause());
        }
    }

    private void storeStale() throws Exception {
        if (!stale.isEmpty()) {
            state.queue().put(progress.tail(), new StaleRows(List.copyOf(stale.keySet()), List.copyOf(stale.values())));
            update(new ResolveProgress(progress.head(), progress.tail() + 1, progress.announced()));
            stale.clear();
        }
    }

    private void update(ResolveProgress next) throws Exception {
        progress = next;
        state.progress().update(next);
    }
}
