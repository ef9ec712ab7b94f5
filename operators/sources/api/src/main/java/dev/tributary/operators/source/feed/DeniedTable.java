package dev.tributary.operators.source.feed;

import dev.tributary.state.change.Change;
import java.util.List;
import java.util.Optional;

/**
 * A table that is there, and cannot be read. If it needs a scan, that waits with a notice, and the other tables go on.
 *
 * @param version the stored one if the log still has its changes, or else any other
 * @param message says why, with the remedy
 */
public record DeniedTable(TableScope scope, String identity, String version, String message) implements CatalogTable {
    @Override
    public Optional<String> denial() {
        return Optional.of(message);
    }

    @Override
    public List<Change.Schema> samples() throws UnreadableTable {
        throw new UnreadableTable(message);
    }

    @Override
    public ScanResult read(ScanSink sink, long limit) throws UnreadableTable {
        throw new UnreadableTable(message);
    }
}
