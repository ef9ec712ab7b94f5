package dev.tributary.state.row;

import dev.tributary.state.change.Origin;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bookkeeping of one bucket of the row store.
 *
 * @param scanStart the sequence number at which the latest scan began
 * @param rescan whether that scan's scope had been scanned before, so that it may replace rows
 * @param firstWaiting the number of the oldest change that waits for its mapping or behind a sweep
 * @param nextWaiting the number that the next waiting change gets
 * @param stale whether a mapping has changed since its rows were conformed
 * @param counts of the rows that it holds
 * @param format of the release that last tried all its quarantined rows; 0 in format 1, which did not say
 * @param open the scan that has begun and not ended, if there is one
 * @param feeds the ids of the views' feeds that have had its rows, and get its changes
 * @param member the captures of the one member of a fleet whose rows it holds; null if its table is no fleet's
 */
public record Bucket(
        TableId table,
        long scanStart,
        boolean rescan,
        long firstWaiting,
        long nextWaiting,
        boolean stale,
        Counts counts,
        int format,
        @Nullable OpenScan open,
        List<String> feeds,
        @Nullable String member) {
    /** Format 1 stores no {@code feeds}. */
    public Bucket {
        feeds = feeds == null ? List.of() : List.copyOf(feeds);
    }

    /**
     * A scan that is under way.
     *
     * @param chunked the number that the rows of its chunks carry; 0 if it takes no such rows
     * @param tombstones whether the log has deleted rows since it began
     * @param file the one that it is of; null if it is of a table
     */
    public record OpenScan(
            long chunked, boolean tombstones, @Nullable String file) {}

    public static Bucket empty(TableId table) {
        String member = table.isMember() ? table.captures().toString() : null;
        return new Bucket(table.whole(), 0, false, 0, 0, false, Counts.NONE, Catalog.FORMAT, null, List.of(), member);
    }

    /** Whether an earlier release may have quarantined rows that this one loads. */
    public boolean outdated() {
        return format < Catalog.FORMAT;
    }

    /**
     * When a change to a stored row counts as made. A chunk can be ahead of the log, which then brings the changes that led to
     * its image. These get the chunk's time, so that history takes them for one version and does not go back and forth.
     */
    public Origin dated(@Nullable StoredRow row, Origin change) {
        boolean ofChunk = row != null
                && open != null
                && open.chunked() != 0
                && row.origin().commit() == open.chunked()
                && row.seen() >= scanStart;
        return row != null && ofChunk && change.commitMicros() <= row.origin().commitMicros() ? row.origin() : change;
    }

    public boolean hasWaiting() {
        return firstWaiting < nextWaiting;
    }

    public Bucket withScan(long start, boolean again) {
        return new Bucket(table, start, again, firstWaiting, nextWaiting, stale, counts, format, open, feeds, member);
    }

    public Bucket withOpen(@Nullable OpenScan scan) {
        return new Bucket(
                table, scanStart, rescan, firstWaiting, nextWaiting, stale, counts, format, scan, feeds, member);
    }

    public Bucket withWaiting(long first, long next) {
        return new Bucket(table, scanStart, rescan, first, next, stale, counts, format, open, feeds, member);
    }

    public Bucket withFeeds(List<String> fed) {
        return new Bucket(
                table, scanStart, rescan, firstWaiting, nextWaiting, stale, counts, format, open, fed, member);
    }

    public Bucket markedStale() {
        return new Bucket(
                table, scanStart, rescan, firstWaiting, nextWaiting, true, counts, format, open, feeds, member);
    }

    /** The bucket after a pass that has left it neither stale nor outdated. */
    public Bucket reconformed() {
        return new Bucket(
                table,
                scanStart,
                rescan,
                firstWaiting,
                nextWaiting,
                false,
                counts,
                Catalog.FORMAT,
                open,
                feeds,
                member);
    }

    public Bucket plus(Counts change) {
        return new Bucket(
                table,
                scanStart,
                rescan,
                firstWaiting,
                nextWaiting,
                stale,
                counts.plus(change),
                format,
                open,
                feeds,
                member);
    }
}
