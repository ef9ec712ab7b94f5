package dev.tributary.state.row;

import dev.tributary.state.change.TableId;

/** What the row store tells the views about their inputs, beside the rows. */
public sealed interface FeedSignal {
    /** Rows of the table have changed at this time of their source, in microseconds since 1970. */
    record Changed(TableId table, long micros) implements FeedSignal {}

    /** A row of the table has left with its history. */
    record Purged(TableId table) implements FeedSignal {}

    /** At the next barrier, the views will still lack rows or changes that the source has sent. */
    record Behind(String source) implements FeedSignal {}

    /** Says whether, from here on, the source is at one of its commits. */
    record AtCommit(String source, boolean reached) implements FeedSignal {}

    /** The source has sent all that it held at some time since the job started. */
    record Complete(String source) implements FeedSignal {}
}
