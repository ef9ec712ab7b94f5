package dev.tributary.operators.source.postgres;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.source.feed.CatalogTable;
import dev.tributary.operators.source.feed.ChangeSender;
import dev.tributary.operators.source.feed.LogReader;
import dev.tributary.operators.source.feed.SourceSession;
import dev.tributary.operators.source.feed.TableScope;
import dev.tributary.operators.source.feed.TrackedTable;
import dev.tributary.operators.sql.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job's connection to a database. It keeps the publication in step with the catalog. */
final class PostgresSession extends PostgresCatalog implements SourceSession {
    private static final String LOCKED = Sql.resource(PostgresSession.class, "locked.sql");

    private final Slot slot;
    private final ChangeSender<LogPosition> sender;
    private final LogFollower log;
    private final boolean usesStandby;
    private @Nullable PublicationChange publication;

    PostgresSession(PostgresFeed feed, ChangeSender<LogPosition> sender) throws SQLException {
        super(feed.spec(), feed.names());
        this.slot = new Slot(connection, spec, feed.start());
        this.sender = sender;
        this.usesStandby = feed.spec().standby() != null;
        this.log = new LogFollower(this, slot, sender);
    }

    /** Makes the slot if there is to be a new one, and refuses a log that does not go on from the position. */
    void start(boolean startOver) throws SQLException {
        Failover.requirePrimary(connection);
        Leftovers.mark(connection, slot.name());
        if (startOver || sender.position().lsn() == 0) {
            sender.move(new LogPosition(slot.create(), 0, 0, null));
        }
        slot.verify(sender.position().lsn());
        Leftovers.freeSlot(connection, slot.name());
        Leftovers.endSessions(connection, slot.name());
        Failover.follow(this, slot.name(), sender);
        slot.publication().prepare();
    }

    @Override
    public Optional<LogReader> log() {
        return Optional.of(log);
    }

    @Override
    public List<? extends CatalogTable> tables() throws SQLException {
        sender.tables().all().stream()
                .filter(known -> !known.identity().isEmpty())
                .forEach(known -> names.put(known.identity(), known.scope().table()));
        List<SourceTable> tables = read(slot.name());
        boolean changed = slot.publication().update(tables);
        tables = changed ? read(slot.name()) : tables;
        Set<Long> locked = Set.copyOf(Sql.list(connection, LOCKED, row -> row.getLong(1)));
        List<CatalogTable> found = new ArrayList<>();
        List<Long> unscanned = new ArrayList<>();
        for (SourceTable each : tables) {
            boolean ready = Stream.of(each.version().oids()).noneMatch(locked::contains)
                    && (!each.published() || each.version().membership() != 0);
            SourceTable table = reconcile(each, ready);
            found.add(
                    !table.published()
                            ? new PolledTable(this, table, ready, timeline())
                            : table.keyColumns().isEmpty()
                                    ? new KeylessTable(this, table, ready)
                                    : new PagedTable(this, table, ready));
            if (table.published() && !isCurrent(table)) {
                unscanned.addAll(List.of(table.version().oids()));
            }
        }
        if (changed || publication == null) {
            publication = new PublicationChange(connection, unscanned.toArray(Long[]::new), log);
        }
        return found;
    }

    private boolean isCurrent(SourceTable table) {
        return sender.tables()
                .get(TableScope.whole(table.id()))
                .filter(known -> known.state() == TrackedTable.State.CURRENT)
                .flatMap(known -> TableVersion.parse(known.version()))
                .filter(version -> version.membership() == table.version().membership())
                .isPresent();
    }

    /** Brings the stored version up to date with what needs no scan, and returns the table with what that must keep. */
    private SourceTable reconcile(SourceTable table, boolean ready) throws SQLException {
        TrackedTable known = sender.tables().get(TableScope.whole(table.id())).orElse(null);
        if (known == null) {
            return table;
        }
        TableVersion now = table.version();
        TableVersion old = known.version().equals(table.formatOneVersion())
                ? now
                : TableVersion.parse(known.version()).orElse(null);
        if (old == null) {
            return table;
        }
        List<TableVersion.Heap> heaps = new ArrayList<>(old.heaps());
        Set<Long> before = Set.of(Stream.of(old.oids()).distinct().toArray(Long[]::new));
        for (TableVersion.Heap heap : now.heaps()) {
            if (ready && !before.contains(heap.oid()) && hasAlwaysBeenEmpty(heap)) {
                heaps.add(heap);
            }
        }
        ScanSnapshot scanned =
                old.scanned() == null || log.hasPassed(old.scanned().before()) ? null : old.scanned();
        sender.tables()
                .put(known.as(
                        table.identity(),
                        old.with(heaps, old.truncatedBy(), scanned).text()));
        return table.with(now.with(now.heaps(), 0, scanned));
    }

    /** A relation keeps the file of its own number until it is truncated or rewritten. */
    private boolean hasAlwaysBeenEmpty(TableVersion.Heap heap) throws SQLException {
        return heap.file() == heap.oid()
                && Sql.holds(connection, "SELECT pg_relation_size(?::bigint::oid) = 0", heap.oid());
    }

    /** A point in the log behind every write that is visible now. */
    ChunkServers.ScanStart scanStart() throws SQLException {
        return new ChunkServers.ScanStart(timeline(), usesStandby ? slot.mark() : 0);
    }

    private Timeline timeline() {
        return requireNonNull(sender.position().timeline());
    }

    EarlierWrites earlierWrites(SourceTable table) throws SQLException {
        return new EarlierWrites(connection, table.version().oids(), requireNonNull(publication));
    }

    @Override
    public void close() throws SQLException {
        try {
            log.pause();
        } finally {
            super.close();
        }
    }
}
