package dev.tributary.operators.stage.rowstore;

import dev.tributary.state.change.Change;
import dev.tributary.state.change.TableId;
import dev.tributary.state.row.Routed;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** Sends a row to the bucket of its key, and a table-wide change to every bucket, down the same channels. */
final class Router extends ProcessFunction<Change, Routed> {
    private static final long serialVersionUID = 1L;

    /** Fixed for good, like the hash: stored rows are found by it. */
    static final int BUCKETS = 64;

    static String bucket(TableId table, int number) {
        return table + "#" + number;
    }

    @Override
    public void processElement(Change change, Context context, Collector<Routed> out) {
        if (change instanceof Change.OfRow row) {
            int bucket = RowStore.bucketOf(row.key());
            out.collect(new Routed(bucket(row.table(), bucket), change));
        } else if (change instanceof Change.OfTable wide) {
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                out.collect(new Routed(bucket(wide.table(), bucket), change));
            }
        } else if (change instanceof Change.CaughtUp caughtUp) {
            // One channel will do: it ends up in the batch of the rows before it, or in a later one.
            out.collect(new Routed(caughtUp.source(), change));
        } else if (change instanceof Change.Consistency consistency) {
            out.collect(new Routed(consistency.source(), change));
        } else if (change instanceof Change.Pulse pulse) {
            out.collect(new Routed(pulse.vitals().source(), change));
        } else {
            context.output(RowStore.SCHEMAS, change);
        }
    }
}
