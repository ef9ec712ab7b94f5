package dev.tributary.operators.source.mysql;

import dev.tributary.operators.source.feed.ChunkReader;
import dev.tributary.operators.source.feed.SampleRows;
import dev.tributary.operators.source.feed.ScanResult;
import dev.tributary.operators.source.feed.ScanSink;
import dev.tributary.operators.source.feed.VersionedTable;
import dev.tributary.state.change.Change;
import java.sql.SQLException;
import java.util.List;

/** A table that is read by one query: any table outside the job. In the job, only a {@link SnapshotTable} is read so. */
class WholeTable extends VersionedTable<TableVersion> {
    final Server server;
    final SourceTable table;

    /** Its identity is its name in the source. The log reader keeps the stored one in step with that. */
    WholeTable(Server server, SourceTable table) {
        super(table.schema(), table.inSource(), table.version());
        this.server = server;
        this.table = table;
    }

    @Override
    public boolean needsLogSnapshot() {
        return true;
    }

    @Override
    public long estimatedRows() throws SQLException {
        return server.statistic("table_rows", table.name());
    }

    @Override
    public long countRows() throws SQLException {
        return server.list("SELECT count(*) FROM " + table.name().sql(), row -> row.getLong(1))
                .get(0);
    }

    /** The first rows by key. There are none if DDL has just got at the table, which its scan then finds. */
    @Override
    public List<Change.Schema> samples() throws SQLException, InterruptedException {
        SampleRows samples = new SampleRows();
        new Scan(server, table.id(), table.version())
                .read(Scan.orderByKey(table.definition()) + " LIMIT " + Change.Schema.SAMPLE_ROWS, samples::row);
        return samples.of(table.schema());
    }

    @Override
    public ScanResult read(ScanSink sink, long limit) throws SQLException, InterruptedException {
        server.awaitLoggedCommits();
        return new Scan(server, table.id(), table.version()).read(" LIMIT " + limit, sink::row)
                        == ChunkReader.Outcome.READ
                ? new ScanResult.Complete(version())
                : new ScanResult.Abandoned();
    }
}
