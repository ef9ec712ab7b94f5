package dev.tributary.operators.source.feed;

import java.io.IOException;
import java.sql.SQLException;

/**
 * Reads a source's log from the position of its {@link ChangeSender}, and sends each change once and in order.
 *
 * <p>It sends the changes of the tables that {@link TrackedTables} follows, read by their stored versions. So what the log
 * holds for a table arrives although the table has since been renamed or dropped. Where the log does not spell a change out,
 * it asks for a {@linkplain TrackedTables#rescan rescan} before it moves the position past that transaction.
 */
public interface LogReader {
    /**
     * Reads on, and returns only between transactions. It does not wait for the next one.
     *
     * @return false if there was nothing to read
     */
    boolean poll() throws Exception;

    /** Passed once all that has been committed before this call has been sent. Polling alone must get there. */
    Watermark mark() throws Exception;

    /** As {@link #mark}, but it is called every second, and so must write nothing. It may lag a little. */
    default Watermark end() throws Exception {
        return mark();
    }

    /** Lets go of a connection that the server would time out during a long scan. The next poll opens it again. */
    default void pause() throws IOException, SQLException {}
}
