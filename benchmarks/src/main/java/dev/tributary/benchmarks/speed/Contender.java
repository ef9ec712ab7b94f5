package dev.tributary.benchmarks.speed;

import java.io.IOException;
import java.sql.SQLException;

/** One way to get a dataset into a warehouse. */
sealed interface Contender permits CopyPipe, LogicalReplication, StockRun, TributaryRun {
    String name();

    /** Starts, or resumes from the site's state, and returns once the warehouse has caught up. */
    Running catchUp(Dataset data, Dataset.Checksum expected, Site site) throws Exception;

    /** Closing it stops it, with its state kept. */
    interface Running extends AutoCloseable {
        @Override
        void close() throws IOException, InterruptedException, SQLException;
    }
}
