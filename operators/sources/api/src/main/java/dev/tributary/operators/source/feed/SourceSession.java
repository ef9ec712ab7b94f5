package dev.tributary.operators.source.feed;

import dev.tributary.state.change.TableId;
import java.time.Duration;
import java.util.Optional;

/** The job's connection to a source. Unlike a plain catalog, it may change what Tributary has added there, such as a publication. */
public interface SourceSession extends SourceCatalog {
    /** Empty if the source has no log. The answer never changes. */
    default Optional<LogReader> log() {
        return Optional.empty();
    }

    /** The longest time between two calls of {@link #tables}. Each request causes one too. */
    default Duration catalogInterval() {
        return Duration.ofSeconds(5);
    }

    /** Whether the log has shown a change to the catalog since the last call of {@link #tables}. */
    default boolean catalogHasChanged() {
        return false;
    }

    /**
     * Whether {@link #tables} itself reads the log up to the moment of the catalog, as where only the log tells of renames. No
     * more of the log is then read until those tables have been taken up, since it could outdate them.
     */
    default boolean readsLogUpToCatalog() {
        return false;
    }

    /** False if the last call of {@link #tables} could not look everywhere. No table then counts as dropped. */
    default boolean sawAllTables() {
        return true;
    }

    /** Whether a file that a request retracts is really gone, by the last call of {@link #tables}. Its rows then go. */
    default boolean confirmsGone(TableScope file) {
        return false;
    }

    /**
     * Reads the log on to a position at which it can show the stale tables. Only a type whose tables can
     * {@linkplain CatalogTable#needsLogSnapshot need that} has to.
     *
     * @return empty if the catalog is to be read again first
     */
    default Optional<LogSnapshot> snapshot() throws Exception {
        throw new UnsupportedOperationException("This source has no snapshots at its log's position");
    }

    /** No scan is left until the next call of {@link #tables}, so a connection that only scans need can be closed. */
    default void scansAreOver() {}

    /** The user has asked to read this table again. Only a table that the catalog does not list needs any action. */
    default void rescan(TableId table) throws Exception {}
}
