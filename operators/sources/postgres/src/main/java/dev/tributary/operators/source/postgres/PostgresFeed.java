package dev.tributary.operators.source.postgres;

import dev.tributary.operators.source.Problems;
import dev.tributary.operators.source.feed.ChangeSender;
import dev.tributary.operators.source.feed.ChunkReader;
import dev.tributary.operators.source.feed.Feed;
import dev.tributary.operators.source.feed.SourceSession;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.operators.source.feed.TableScope;
import dev.tributary.operators.source.feed.TrackedTable;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.sql.WatchedConnection;
import dev.tributary.state.change.Footprint;
import dev.tributary.state.change.TableId;
import dev.tributary.state.serializer.Json;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads one PostgreSQL source.
 *
 * @param names by identity, the pipeline's names for the tables that it knew at the start
 */
record PostgresFeed(PostgresSpec spec, Start start, Map<String, String> names)
        implements Feed<LogPosition>, Feed.HeldLog {
    private static final String RETAINED = Sql.resource(PostgresFeed.class, "retained.sql");
    private static final String NO_PRIVILEGE = "42501";

    @Override
    public LogPosition beginning() {
        return LogPosition.BEGINNING;
    }

    @Override
    public Optional<HeldLog> heldLog() {
        return Optional.of(this);
    }

    @Override
    public Footprint footprint() {
        return Slot.footprint(spec, start.pipeline(), start.instance());
    }

    @Override
    public Optional<Long> retainedBytes() throws SQLException {
        try (Connection connection = spec.connect()) {
            return Sql.first(
                    connection, RETAINED, row -> row.getLong(1), footprint().name());
        }
    }

    @Override
    public SourceSession open(ChangeSender<LogPosition> sender, boolean startOver) throws SQLException {
        PostgresSession session = new PostgresSession(this, sender);
        try {
            session.start(startOver);
            return session;
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public ChunkReader openChunkReader() {
        return new ChunkServers(spec, footprint().name());
    }

    @Override
    public Optional<Guard> guard() {
        return spec.publication() == null
                ? Optional.of(new KeyGuard(spec, footprint().name()))
                : Optional.empty();
    }

    @Override
    public boolean isAtCommit(LogPosition position) {
        return position.partial() == 0;
    }

    @Override
    public Duration scanInterval() {
        return spec.scanInterval();
    }

    @Override
    public Exception reword(Exception failure) {
        if (!(failure instanceof SQLException e)) {
            return failure;
        }
        String message = NO_PRIVILEGE.equals(e.getSQLState())
                ? Problems.denied(spec, Sql.message(e))
                : Problems.cannotCapture(spec, WatchedConnection.reason(e));
        return new SQLException(message, e.getSQLState(), e);
    }

    @Override
    public List<TrackedTable> tablesOfFormatOne(String position) {
        record Stored(Map<String, String> scanned) {}
        return Json.read(position, Stored.class).scanned().entrySet().stream()
                .map(table -> TrackedTable.current(
                        TableScope.whole(new TableId(spec.name(), table.getKey())), "", table.getValue()))
                .toList();
    }
}
