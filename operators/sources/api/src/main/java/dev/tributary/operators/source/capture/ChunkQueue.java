package dev.tributary.operators.source.capture;

import dev.tributary.state.change.Change;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The job, as a reader that only reads chunks sees it. */
public interface ChunkQueue {
    /** The next chunk; empty if none comes within that time. */
    Optional<ChunkTask> take(Duration patience) throws InterruptedException;

    /** Hands over rows. It waits while the job is busy. */
    void send(List<Change> rows) throws InterruptedException;

    /** Tells the leader at once how far a chunk has been read. */
    void progress(ChunkTask.Report report);

    /** Follows the last rows of a chunk. */
    void finish(ChunkTask.Report report) throws InterruptedException;
}
