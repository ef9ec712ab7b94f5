package dev.tributary.operators.warehouse.postgres.delta;

import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.OpenParts;
import dev.tributary.operators.warehouse.PartWriter;
import dev.tributary.operators.warehouse.postgres.ledger.JobSessions;
import dev.tributary.operators.warehouse.postgres.ledger.ReplicaIdentities;
import dev.tributary.operators.warehouse.postgres.sql.CopyBinary;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.sql.ServerEncoding;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.Stamp;
import dev.tributary.state.value.Cells;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one subtask's changes into {@code tributary.delta}, a part for each source and checkpoint. */
public final class DeltaWriter implements PartWriter {
    private static final String REGISTER =
            "INSERT INTO tributary.part (id, pipeline, epoch) SELECT unnest(?::uuid[]), name, epoch FROM tributary.pipeline WHERE name = ?";

    private final Connection connection;
    private final String pipeline;
    private final CopyBinary copy;
    private final @Nullable EncodableChanges encodable;
    private final OpenParts parts = new OpenParts();
    private boolean marked;

    private DeltaWriter(Connection connection, String pipeline, ServerEncoding encoding) {
        this.encodable = encoding.holdsEverything() ? null : new EncodableChanges(encoding);
        this.connection = connection;
        this.pipeline = pipeline;
        this.copy = new CopyBinary(
                connection,
                "tributary.delta",
                "part, source, key, sequence, changed_at, reconformed, operation, target, file, cluster, fresh, cells");
    }

    public static DeltaWriter open(Destination destination) throws SQLException {
        Connection connection = destination.connect();
        try {
            ReplicaIdentities.ofBookkeeping(connection);
            ServerEncoding encoding = ServerEncoding.of(connection);
            connection.setAutoCommit(false);
            return new DeltaWriter(connection, destination.pipeline(), encoding);
        } catch (SQLException e) {
            connection.abort(Runnable::run);
            throw e;
        }
    }

    @Override
    public void write(RowChange change) throws SQLException {
        if (encodable == null) {
            writeRow(change);
        } else {
            for (RowChange each : encodable.of(change)) {
                writeRow(each);
            }
        }
    }

    private void beginRow(RowChange change) throws SQLException {
        copy.row()
                .uuid(parts.add(change))
                .text(change.id().source())
                .text(change.id().key())
                .bigint(change.stamp().sequence())
                .bigint(change.stamp().origin().commitMicros())
                .bool(change.stamp().cause() == Stamp.Cause.RECONFORM);
    }

    private void writeRow(RowChange change) throws SQLException {
        // The source rows that a purge only moves to another entity keep what is theirs.
        if (change.stamp().cause() == Stamp.Cause.PURGE
                && (change instanceof RowChange.Release || change.id().source().startsWith(RowId.MADE))) {
            beginRow(change);
            endRow(Operation.PURGE, null, null, null);
        }
        beginRow(change);
        if (change instanceof RowChange.Put put) {
            copy.text(Operation.PUT.name())
                    .text(put.target())
                    .text(put.file())
                    .integer(put.cluster())
                    .bool(put.fresh())
                    .texts(put.cells());
        } else if (change instanceof RowChange.Remove remove) {
            endRow(Operation.REMOVE, remove.target(), null, null);
        } else if (change instanceof RowChange.Quarantine bad) {
            endRow(Operation.QUARANTINE, null, bad.file(), Cells.of(List.of(bad.raw(), bad.reason(), bad.rule())));
        } else {
            endRow(Operation.RELEASE, null, null, null);
        }
    }

    private void endRow(Operation operation, @Nullable String target, @Nullable String file, @Nullable Cells cells) {
        copy.text(operation.name())
                .text(target)
                .text(file)
                .integer(null)
                .bool(false)
                .texts(cells);
    }

    /** Commits what was written since the last call. Readers see none of it until a batch names the part. */
    @Override
    public List<Committable.Part> prepare() throws SQLException {
        List<Committable.Part> prepared = parts.end();
        if (!prepared.isEmpty()) {
            copy.end();
            Sql.execute(connection, REGISTER, Parts.ids(prepared), pipeline);
            connection.commit();
        }
        if (!marked) {
            // No earlier, or this job's own publisher might end the session as it starts. A barrier comes only after
            // that.
            new JobSessions(connection, pipeline).markAsWorker();
            connection.commit();
            marked = true;
        }
        return prepared;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
