package dev.tributary.operators.source.mysql;

import org.jspecify.annotations.Nullable;

/**
 * What it takes to go on in the log of another server of the same replica set.
 *
 * @param sent every transaction that has been sent or that the scans cover. It is null while that is not known, as in a
 *     position of format 1 or where transactions have no GTIDs.
 * @param unfinished the transactions of which only a part has been sent
 * @param repeatsUntil after a switchover, the point before which the log can repeat what has been sent
 */
record GlobalPosition(
        @Nullable GtidSet sent,
        GtidSet unfinished,
        @Nullable LogPoint repeatsUntil) {
    static final GlobalPosition UNKNOWN = new GlobalPosition(null, GtidSet.EMPTY, null);

    boolean mayRepeatAt(LogPoint point) {
        return repeatsUntil != null && point.isBefore(repeatsUntil);
    }

    boolean hasSent(GtidSet gtid) {
        return sent != null && sent.containsAll(gtid);
    }

    GlobalPosition within(GtidSet gtid) {
        return new GlobalPosition(sent, unfinished.plus(gtid), repeatsUntil);
    }

    /** After a whole transaction. No set can tell whether another server has one that is anonymous. */
    GlobalPosition after(GtidSet gtid) {
        return new GlobalPosition(
                sent == null || gtid.isEmpty() ? null : sent.plus(gtid), unfinished.minus(gtid), repeatsUntil);
    }

    GlobalPosition including(GtidSet more) {
        return new GlobalPosition(sent == null ? more : sent.plus(more), unfinished, repeatsUntil);
    }

    /** In another server's log, which now ends at this point. */
    GlobalPosition inLogEndingAt(LogPoint end) {
        return new GlobalPosition(sent, unfinished, end);
    }
}
