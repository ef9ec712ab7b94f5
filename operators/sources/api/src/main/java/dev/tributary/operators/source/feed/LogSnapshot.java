package dev.tributary.operators.source.feed;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/**
 * Shows tables as they were at the position to which the log has been read. The log is not read while it is open.
 *
 * <p>Any other scan is ahead of the log, which must catch up with it, and may bring a new reason for a scan on the way. After
 * these scans the source is at one of its commits at once, so it is published however often its tables go stale.
 */
public interface LogSnapshot extends AutoCloseable {
    /** The tables to scan: the stale ones, and any others that must be read with them. */
    List<? extends CatalogTable> tables();

    /**
     * Whether the table's scan may lack writes that the log has passed. All the scans together must still show the source at
     * one commit. That is published, and the table stays stale.
     */
    boolean mayLag(TableScope table);

    @Override
    void close() throws IOException, SQLException;
}
