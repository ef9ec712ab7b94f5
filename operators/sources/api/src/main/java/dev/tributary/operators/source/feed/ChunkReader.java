package dev.tributary.operators.source.feed;

import java.io.IOException;
import java.sql.SQLException;

/** Reads the chunks that a {@link ChunkedTable} has cut, and those of {@link CatalogTable#asChunk}. One thread uses it. */
public interface ChunkReader extends AutoCloseable {
    /** Sends the chunk's rows. It must not wait long for a lock, because the log may be waiting for this thread. */
    Outcome read(String chunk, ScanSink sink) throws Exception;

    @Override
    default void close() throws IOException, SQLException {}

    /** How the reading of a chunk has ended. */
    enum Outcome {
        READ,
        /** The table is locked. The chunk is tried again later. */
        BUSY,
        /** The table has been altered, rewritten or dropped since the chunk was cut. Its scan starts over. */
        OUTDATED
    }
}
