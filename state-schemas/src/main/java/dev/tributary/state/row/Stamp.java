package dev.tributary.state.row;

import dev.tributary.state.change.Origin;

/**
 * What orders and dates a change after the row store.
 *
 * @param sequence grows with every change to one row, also across deletes, restores and rescaling
 */
public record Stamp(long sequence, Origin origin, Cause cause) {
    /** Why a row is on its way. Stored by position: add at the end. */
    public enum Cause {
        SOURCE,
        RECONFORM,
        /** A source row leaves with its history, and so do the earlier versions of the entity that it was in. */
        PURGE
    }
}
