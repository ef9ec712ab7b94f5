package dev.tributary.operators.stage.rowstore;

import dev.tributary.state.row.FeedSignal;
import java.util.function.Consumer;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Dates the changes that one subtask sends to a feed between two barriers. The view sorts by these times, so they must never
 * fall. Where that gives a change another time than its commit's, the view is told.
 */
final class FeedTimes {
    private static final long NONE = FeedStamps.UNDATED;

    private final String feed;
    private final int round;
    private final Consumer<FeedSignal> signals;
    private long last = NONE;
    private long late = NONE;
    private boolean undated;

    FeedTimes(String feed, int round, Consumer<FeedSignal> signals) {
        this.round = round;
        this.feed = feed;
        this.signals = signals;
    }

    <T> StreamRecord<T> at(long commit, T change) {
        long micros = FeedStamps.fit(commit);
        if (micros < last && micros != late) {
            signals.accept(new FeedSignal.Unordered(feed, micros, last));
        }
        late = micros < last ? micros : NONE;
        last = Math.max(last, micros);
        return new StreamRecord<>(change, FeedStamps.of(round, last));
    }

    /** For a change that belongs to no transaction, or whose view keeps no history. */
    <T> StreamRecord<T> undated(T change) {
        if (!undated) {
            undated = true;
            signals.accept(new FeedSignal.Unordered(feed, NONE, Long.MAX_VALUE));
        }
        return new StreamRecord<>(change, FeedStamps.of(round, last));
    }
}
