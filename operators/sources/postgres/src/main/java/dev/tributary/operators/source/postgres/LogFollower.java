package dev.tributary.operators.source.postgres;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.source.feed.ChangeSender;
import dev.tributary.operators.source.feed.LogReader;
import dev.tributary.operators.source.feed.TableScope;
import dev.tributary.operators.source.feed.TrackedTable;
import dev.tributary.operators.source.feed.Watermark;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Origin;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends the log's changes, each once. The server replays a transaction from its start after a restore, and the changes of it
 * that were sent already are skipped by their ordinal.
 */
final class LogFollower implements LogReader {
    private static final Duration WITHIN_A_TRANSACTION = Duration.ofMillis(1);

    private final PostgresCatalog catalog;
    private final Slot slot;
    private final ChangeSender<LogPosition> sender;
    private final Acknowledgements acknowledgements;
    private final Map<Long, Frame.Relation> relations = new HashMap<>();

    /** By relation, for the tracked tables that {@link #followedAsOf} has. */
    private final Map<Long, Optional<Followed>> followed = new HashMap<>();

    private List<TrackedTable> followedAsOf = List.of();
    private @Nullable LogStream stream;
    private Frame.@Nullable Begin transaction;
    private long ordinal;

    /** The relations that have been described since the last write. The last is the partition that the next write is to. */
    private final List<Long> described = new ArrayList<>();

    /** By table, where the log ended when the catalog was last asked about it. DDL before that has been seen. */
    private final Map<Long, Long> lookedAt = new HashMap<>();

    /** A table whose changes are wanted, and whether the log describes it as its scan found it. If not, {@code altered} may match the two. */
    private record Followed(
            TrackedTable tracked,
            TableVersion version,
            LogChanges changes,
            boolean fits,
            @Nullable AlteredRelation altered) {}

    LogFollower(PostgresCatalog catalog, Slot slot, ChangeSender<LogPosition> sender) {
        this.catalog = catalog;
        this.slot = slot;
        this.sender = sender;
        this.acknowledgements = new Acknowledgements(catalog.connection, slot.name(), sender);
    }

    @Override
    public Watermark mark() throws SQLException {
        long mark = markPosition();
        return () -> hasPassed(mark);
    }

    long markPosition() throws SQLException {
        return slot.mark();
    }

    @Override
    public Watermark end() throws SQLException {
        long end = endPosition();
        return () -> hasPassed(end);
    }

    private long endPosition() throws SQLException {
        return Sql.first(catalog.connection, "SELECT pg_current_wal_flush_lsn()", row -> Slot.lsn(row.getString(1)))
                .orElseThrow();
    }

    boolean hasPassed(long lsn) {
        return sender.position().lsn() >= lsn;
    }

    @Override
    public boolean poll() throws SQLException, InterruptedException {
        if (acknowledgements.wantsBreak()) {
            pause();
        }
        if (stream == null) {
            stream = LogStream.open(catalog, slot, sender, acknowledgements);
        }
        do {
            Frame frame = stream.poll();
            if (frame != null) {
                take(frame);
            } else if (transaction == null) {
                // Other databases' and tables' writes move the log on, and an idle source must not hold it.
                sender.move(sender.position().advancedTo(stream.received()));
                return false;
            } else {
                Thread.sleep(WITHIN_A_TRANSACTION.toMillis());
            }
        } while (transaction != null);
        return true;
    }

    private void take(Frame frame) throws SQLException, InterruptedException {
        if (frame instanceof Frame.Write write) {
            send(write.relation(), write);
            described.clear();
        } else if (frame instanceof Frame.Truncate truncate) {
            for (long relation : truncate.relations()) {
                send(relation, null);
            }
            described.clear();
        } else if (frame instanceof Frame.Unpublished) {
            sender.tables().readCatalog();
        } else if (frame instanceof Frame.Begin begin) {
            transaction = begin;
            ordinal = 0;
        } else if (frame instanceof Frame.Commit commit) {
            transaction = null;
            sender.move(sender.position().advancedTo(commit.endLsn()));
        } else if (frame instanceof Frame.Relation relation) {
            long oid = relation.shape().oid();
            relations.put(oid, relation);
            followed.remove(oid);
            described.add(oid);
        }
    }

    /** Without a write, it is a truncate. */
    private void send(long relation, Frame.@Nullable Write write) throws SQLException, InterruptedException {
        Frame.Begin begin = requireNonNull(transaction);
        LogPosition position = sender.position();
        ordinal++;
        Followed table = followed(relation).orElse(null);
        if (table == null
                || (begin.commitLsn() == position.partial() && ordinal <= position.ordinal())
                || (table.version().scanned() != null
                        && table.version().scanned().saw(begin))) {
            return;
        }
        Origin origin = new Origin(begin.commitLsn(), ordinal, begin.commitMicros());
        TrackedTable tracked = table.tracked();
        if (write != null && described.contains(relation) && tracked.followsLog()) {
            lookForDdl(table, begin);
        }
        if (write == null) {
            sender.add(new Change.Truncate(tracked.scope().table(), origin));
            TableVersion version = table.version();
            sender.tables()
                    .put(tracked.as(
                            tracked.identity(),
                            version.with(version.heaps(), Integer.toUnsignedLong(begin.xid()), version.scanned())
                                    .text()));
        } else if (!table.fits()) {
            sender.tables().rescan(tracked.scope(), "its columns or keys have changed");
            AlteredRelation altered = table.altered();
            if (altered != null && table.changes().isGone()) {
                table.changes()
                        .send(
                                altered.asScanned(write),
                                begin,
                                origin,
                                change -> sender.add(altered.fit(change, write)));
            }
        } else if (!table.changes().send(write, begin, origin, sender::add)) {
            sender.tables().rescan(tracked.scope(), "the log left out a large value that the source no longer has");
        }
        if (sender.isFull()) {
            sender.move(position.within(begin.commitLsn(), ordinal));
            sender.flush();
        }
    }

    /** The log shows only that a table has met DDL. If that can have changed rows, this write must not be published alone. */
    private void lookForDdl(Followed table, Frame.Begin begin) throws SQLException {
        TableVersion version = table.version();
        long oid = version.shape().oid();
        long last = described.get(described.size() - 1);
        if (version.partitioned() && last != oid && !version.hasHeap(last)) {
            // The catalog may never show it, if it has been dropped since.
            sender.tables().rescan(table.tracked().scope(), "a new partition has rows");
        } else if (begin.commitLsn() >= lookedAt.getOrDefault(oid, 0L)) {
            lookedAt.put(oid, endPosition());
            compareWithCatalog(table.tracked().scope(), version);
        }
    }

    /** A rewrite that keeps the types leaves the log's description as it was, so only the catalog can rule one out. */
    private void compareWithCatalog(TableScope scope, TableVersion version) throws SQLException {
        TableVersion now = SourceTables.reread(
                        catalog.connection,
                        catalog.spec,
                        slot.name(),
                        version.shape().oid(),
                        scope.table())
                .map(SourceTable::version)
                .orElse(null);
        Optional<String> change = now == null ? Optional.of(TrackedTable.UNCONFIRMED) : now.changeSince(version);
        if (change.isEmpty()) {
            return;
        }
        if (now == null || !now.alteredBy().equals(version.alteredBy())) {
            // Noted here, since the table may be gone by the next reading of the catalog.
            sender.tables().schedule(scope, change.get());
        }
        sender.tables().readCatalog();
    }

    @SuppressWarnings("ReferenceEquality") // The list stays the same instance until a table changes.
    private Optional<Followed> followed(long relation) {
        if (followedAsOf != sender.tables().all()) {
            followedAsOf = sender.tables().all();
            followed.clear();
        }
        return followed.computeIfAbsent(
                relation,
                oid -> followedAsOf.stream()
                        .filter(tracked -> tracked.identity().endsWith("." + oid))
                        .findFirst()
                        .flatMap(tracked -> follow(tracked, requireNonNull(relations.get(oid)))));
    }

    /** A table is followed also while it awaits a scan, which a drop could forestall. Half a scan has no count of equal rows. */
    private Optional<Followed> follow(TrackedTable tracked, Frame.Relation relation) {
        return TableVersion.parse(tracked.version())
                // A given publication can have a part of a polled table's changes.
                .filter(version -> version.membership() != 0)
                .filter(version -> !tracked.isHalfScanned() || !version.key().isEmpty())
                .map(version -> new Followed(
                        tracked,
                        version,
                        new LogChanges(
                                catalog,
                                tracked.scope().table(),
                                version,
                                tracked.chunks() != null,
                                sender::needsAllValues),
                        version.shape().equals(relation.shape()) && version.isIdentifiedIn(relation),
                        AlteredRelation.of(version, relation).orElse(null)));
    }

    @Override
    public void pause() throws SQLException {
        LogStream open = stream;
        stream = null;
        transaction = null;
        if (open != null) {
            open.close();
        }
    }
}
