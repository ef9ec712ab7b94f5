package dev.tributary.operators.source.feed;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source's checkpoint knows of one table or file.
 *
 * @param version as of its last scan, or a later one that needed none
 * @param reason why it is to be scanned again; empty if it is current
 * @param chunks null unless it is being scanned in chunks
 */
public record TrackedTable(
        TableScope scope,
        String identity,
        String version,
        State state,
        String reason,
        @Nullable Chunks chunks) {
    /** The reason of a table that may lack nothing, but whose source can no longer confirm that. */
    public static final String UNCONFIRMED = "it left its source before its last writes were read";

    static final String DROPPED = "it was dropped";
    private static final String CUT_SHORT = "its last scan was cut short";

    /** How its rows in the job stand to those in the source. The names are stored. */
    public enum State {
        CURRENT,
        /** It is to be scanned again, as when the user asks. It follows the log until then, so history misses nothing. */
        DUE,
        /** It lacks changes that the log did not spell out. It follows the log, and its source is not published until its scan. */
        STALE,
        /** It is being scanned in chunks, and follows the log. Its source is not published meanwhile. */
        SCANNING,
        /** Its rows are not those of any one moment. The log may skip it, and its source is not published, until its scan. */
        TORN
    }

    /**
     * How far a scan in chunks has come.
     *
     * @param scan its number, which its rows carry
     * @param last the latest chunk that was cut; null before the first
     * @param allCut whether there is none after that
     * @param unfinished those that were cut, and whose rows a restore could still lose
     */
    public record Chunks(long scan, @Nullable String last, boolean allCut, List<String> unfinished) {
        public Chunks {
            unfinished = List.copyOf(unfinished);
        }
    }

    public static TrackedTable current(TableScope scope, String identity, String version) {
        return new TrackedTable(scope, identity, version, State.CURRENT, "", null);
    }

    /** The same table in a state other than {@code SCANNING}. */
    public TrackedTable in(State next, String why) {
        return new TrackedTable(scope, identity, version, next, why, null);
    }

    /** The same table under a version that needs no scan. */
    public TrackedTable as(String newIdentity, String newVersion) {
        return new TrackedTable(scope, newIdentity, newVersion, state, reason, chunks);
    }

    public TrackedTable scanning(Chunks progress) {
        return new TrackedTable(scope, identity, version, State.SCANNING, reason, progress);
    }

    /** The same table once a scan at one go may have sent rows, and until that has ended. */
    public TrackedTable halfScanned() {
        return in(State.TORN, CUT_SHORT);
    }

    public boolean isHalfScanned() {
        return reason.equals(CUT_SHORT);
    }

    /** Whether the job has been sent all its rows and all their changes. */
    public boolean isComplete() {
        return state == State.CURRENT || isDropped();
    }

    /** Whether the log has had all its changes, and then its end. */
    public boolean isDropped() {
        return reason.equals(DROPPED);
    }

    public boolean followsLog() {
        return state != State.TORN;
    }
}
