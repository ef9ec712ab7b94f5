package dev.tributary.operators.stage.rowstore;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.stage.StateScan;
import dev.tributary.state.change.Change;
import dev.tributary.state.row.Bucket;
import dev.tributary.state.row.StoredRow;
import org.jspecify.annotations.Nullable;

/**
 * Applies a truncate or the end of a scan to the rows of the current bucket, a step at a time. Nothing else changes those rows
 * meanwhile. It is not checkpointed: it is idempotent, and a restore starts it again.
 */
interface Sweep {
    /** False if nothing was left to do. */
    boolean step(Bucket bucket) throws Exception;

    static Sweep of(Change.OfTable change, Rows rows, FileIndex index) throws Exception {
        if (change instanceof Change.ScanEnd end && !end.scope().equals(Change.WHOLE_TABLE)) {
            return new OfFile(end, rows, index);
        }
        StateScan<StoredRow> pass = rows.pass();
        return bucket -> {
            boolean more = pass.hasNext();
            if (more) {
                rows.sweep(bucket, pass.next(), change);
            }
            return more;
        };
    }

    /** Visits the rows of one file. In a bucket of format 1, the first such sweep begins by indexing the rows of all files. */
    final class OfFile implements Sweep {
        private final Change.ScanEnd end;
        private final Rows rows;
        private final FileIndex index;
        private @Nullable Unindexed unindexed;
        private long pagesLeft;

        private record Unindexed(StateScan<StoredRow> rows, StateScan<StoredRow> overridden) {}

        private OfFile(Change.ScanEnd end, Rows rows, FileIndex index) throws Exception {
            this.end = end;
            this.rows = rows;
            this.index = index;
            if (index.isComplete()) {
                pagesLeft = index.countPages(end.scope());
            } else {
                index.clear();
                unindexed = new Unindexed(rows.pass(), rows.overridden().pass());
            }
        }

        @Override
        public boolean step(Bucket bucket) throws Exception {
            if (unindexed != null) {
                indexOne(unindexed);
                return true;
            }
            if (pagesLeft == 0) {
                return false;
            }
            pagesLeft--;
            for (String key : index.takePage(end.scope())) {
                if (rows.sweep(bucket, rows.visit(key), end)) {
                    index.add(end.scope(), key);
                }
            }
            return true;
        }

        private void indexOne(Unindexed left) throws Exception {
            if (left.rows().hasNext()) {
                StateScan.Visit<StoredRow> visit = left.rows().next();
                index.add(requireNonNull(visit.row()).scope(), visit.key());
            } else if (left.overridden().hasNext()) {
                StateScan.Visit<StoredRow> visit = left.overridden().next();
                index.add(requireNonNull(visit.row()).scope(), OverriddenRows.keyAt(visit.key()));
            } else {
                index.markComplete();
                unindexed = null;
                pagesLeft = index.countPages(end.scope());
            }
        }
    }
}
