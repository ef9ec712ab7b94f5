package dev.tributary.operators.source.postgres;

import dev.tributary.state.serializer.Json;
import java.util.Optional;

/** A table in the job that the log does not carry. It is one chunk, since only one query sees all of it at one moment. */
final class PolledTable extends WholeTable {
    private final Timeline timeline;

    PolledTable(PostgresCatalog catalog, SourceTable table, boolean ready, Timeline timeline) {
        super(catalog, table, ready);
        this.timeline = timeline;
    }

    @Override
    public boolean isPolled() {
        return true;
    }

    @Override
    public Optional<String> asChunk() {
        // It is read on the primary, because nothing would bring the writes that a standby lacks.
        ChunkServers.ScanStart start = new ChunkServers.ScanStart(timeline, 0);
        return Optional.of(Json.write(new PagedTable.Chunk(table.id(), table.only(), table.version(), 0, 0, 0, start)));
    }
}
