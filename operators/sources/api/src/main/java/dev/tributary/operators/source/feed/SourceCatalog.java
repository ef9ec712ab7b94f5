package dev.tributary.operators.source.feed;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** An open connection to a source, through which its tables are listed and read. One thread uses it. */
public interface SourceCatalog extends AutoCloseable {
    /**
     * The tables that the source has now, in a deterministic order. They can be read until the next call.
     *
     * <p>A table that is left out counts as dropped: its rows stay in the warehouse, and if it comes back it is scanned.
     *
     * @throws UnreadableTable if the source cannot be reached, and is to be tried again without a restart of the job
     */
    List<? extends CatalogTable> tables() throws Exception;

    @Override
    default void close() throws IOException, SQLException {}
}
