package dev.tributary.operators.view.stage;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.tributary.operators.stage.rowstore.FeedStamps;
import dev.tributary.state.change.Origin;
import dev.tributary.state.change.TableId;
import dev.tributary.state.row.FeedSignal;
import dev.tributary.state.serializer.StateTypes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;

/**
 * Knows at which times a view's inputs stand at a commit, and dates its changes. History makes one version of the changes that
 * get one time. Around a barrier that finds a source held back, that is all of them, up to the next barrier that does not.
 */
final class InputProgress {
    private final ListState<Stored> state;
    private final List<TableId> tables;
    private final Set<String> sources = new HashSet<>();
    private final Set<String> inTransaction = new HashSet<>();
    private final Set<String> unread = new HashSet<>();
    private final Set<String> feeds;
    private final RangeSet<Long> unordered = TreeRangeSet.create();
    private final Set<Long> barriers = new HashSet<>();
    private boolean carriedOver;
    private boolean behind;
    private boolean purged;
    private long latest;
    private long chosen;
    private long previous;

    /** What a checkpoint keeps. Every subtask hears the same signals, so they differ only in the times. */
    record Stored(Set<String> inTransaction, Set<String> unread, long latest, long chosen, long previous) {}

    InputProgress(OperatorStateStore store, List<TableId> tables, Set<String> feeds) throws Exception {
        this.feeds = feeds;
        this.tables = tables;
        tables.forEach(table -> sources.add(table.source()));
        state = store.getUnionListState(new ListStateDescriptor<>("progress", StateTypes.of(Stored.class)));
        // A source that has not begun its first scan would look like one with empty tables.
        unread.addAll(sources.size() > 1 ? sources : Set.of());
        for (Stored stored : state.get()) {
            inTransaction.addAll(stored.inTransaction());
            unread.retainAll(stored.unread());
            latest = Math.max(latest, stored.latest());
            chosen = Math.max(chosen, stored.chosen());
            previous = Math.max(previous, stored.previous());
        }
        carriedOver = latest != 0 || chosen != 0;
    }

    void hear(FeedSignal signal) {
        if (signal instanceof FeedSignal.Changed changed && tables.contains(changed.table())) {
            latest = Math.max(latest, changed.micros());
        } else if (signal instanceof FeedSignal.Purged left) {
            purged |= tables.contains(left.table());
        } else if (signal instanceof FeedSignal.Unordered span && feeds.contains(span.feed())) {
            unordered.add(Range.closedOpen(span.from(), span.until()));
        } else if (signal instanceof FeedSignal.Barrier barrier) {
            barriers.add(barrier.checkpoint());
        } else if (signal instanceof FeedSignal.Behind lag) {
            behind |= sources.contains(lag.source());
        } else if (signal instanceof FeedSignal.Complete complete) {
            unread.remove(complete.source());
        } else if (signal instanceof FeedSignal.AtCommit word && word.reached()) {
            inTransaction.remove(word.source());
        } else if (signal instanceof FeedSignal.AtCommit word && sources.contains(word.source())) {
            inTransaction.add(word.source());
        }
    }

    /** Whether, at this barrier, the view has had all of its inputs as they stood at one of their commits. */
    boolean isSettled() {
        return !behind && inTransaction.isEmpty() && !awaitsSource();
    }

    /** Whether an input's row has left with its history since the last barrier. Which of the view's rows it made is not known. */
    boolean hasPurged() {
        return purged;
    }

    boolean awaitsSource() {
        return !unread.isEmpty();
    }

    /** That of the changes that are sent now. After an edit, no source has changed, and it is the present. */
    Origin origin() {
        if (chosen == 0) {
            long time = latest == 0 ? ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()) : latest;
            chosen = Math.max(time, previous + 1);
        }
        return new Origin(0, 0, chosen);
    }

    /** Whether, at this barrier, the changes since the last can be told apart by their transactions. */
    boolean isOrdered() {
        return isSettled()
                && !purged
                && !carriedOver
                && barriers.size() <= 1
                && !unordered.contains(FeedStamps.UNDATED);
    }

    /** The first time from this one on at which the view stands at a commit. */
    long commitFrom(long time) {
        Range<Long> span = unordered.rangeContaining(time);
        return span == null ? time : span.upperEndpoint();
    }

    /** The changes that are sent from now on make the version of this commit. */
    void beginVersion(long commit) {
        previous = Math.max(previous, chosen);
        chosen = Math.max(commit, previous + 1);
    }

    void passBarrier() throws Exception {
        if (isSettled()) {
            previous = Math.max(previous, chosen);
            latest = 0;
            chosen = 0;
        }
        carriedOver = latest != 0 || chosen != 0;
        unordered.clear();
        barriers.clear();
        behind = false;
        purged = false;
        state.update(List.of(new Stored(Set.copyOf(inTransaction), Set.copyOf(unread), latest, chosen, previous)));
    }
}
