package dev.tributary.operators.source.capture;

import dev.tributary.state.change.Change;
import dev.tributary.state.change.Request;
import java.util.List;
import java.util.Optional;

/** The job, as the leading reader of a source sees it. */
public interface CaptureOutlet {
    /**
     * Hands over changes, and the position that follows them. No checkpoint falls between the changes of one call. It waits
     * while the job is busy.
     *
     * @param whileWaiting is run every second of that wait
     */
    void send(List<Change> changes, CapturePosition position, Runnable whileWaiting) throws InterruptedException;

    /** The latest request. It is cheap to call. */
    Request request();

    /** The position in the latest checkpoint completed since the reader began. All that was sent before it has been applied. */
    default Optional<CapturePosition> checkpointed() {
        return Optional.empty();
    }

    /** Whether that checkpoint has the beginning of the scan with this number. */
    default boolean hasCheckpointed(long scan) {
        return checkpointed()
                .filter(position -> position.history().scans() >= scan)
                .isPresent();
    }

    /** The same as {@link #checkpointed}, but empty while a failed upgrade could still go back to an earlier state, which needs the log since. */
    default Optional<CapturePosition> irrevocable() {
        return checkpointed();
    }

    /** Whether another reader is ready for a chunk. */
    default boolean hasIdleWorker() {
        return false;
    }

    /** Hands a chunk to another reader. It is called only after {@link #hasIdleWorker} has said yes. */
    default void assign(ChunkTask task) {
        throw new IllegalStateException("There is no other reader");
    }

    /** The reports on assigned chunks since the last call. The last on each is made only when a checkpoint has the chunk's rows. */
    default List<ChunkTask.Report> reports() {
        return List.of();
    }
}
