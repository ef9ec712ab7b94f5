package dev.tributary.operators.source.mysql;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import dev.tributary.operators.source.feed.ChangeSender;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.TableId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the log shows while {@link Snapshots} are being tried. Points in the log are those of {@link LogPoint#asLong}. */
final class Journal {
    /** Of a stale table, no more changes are kept once they add up to this. It then counts as written without rows. */
    private static final long MOST_BYTES = 16 << 20;

    private static final int BYTES_OF_A_CHANGE = 200;

    private final ChangeSender<LogPosition> sender;
    private final ListMultimap<TableId, Entry> changes = ArrayListMultimap.create();

    /** By table, where the last transaction begins that wrote to it, and the last whose writes are not all among the changes. */
    private final Map<TableId, Long> written = new HashMap<>();

    private final Map<TableId, Long> unlogged = new HashMap<>();
    private long bytes;

    /** A change, and where its transaction begins. */
    record Entry(long point, Change.OfRow change) {}

    Journal(ChangeSender<LogPosition> sender) {
        this.sender = sender;
    }

    void add(Change.OfRow change, boolean stale) {
        if (!stale || bytes > MOST_BYTES) {
            addUnlogged(change.table());
            return;
        }
        written.put(change.table(), now());
        changes.put(change.table(), new Entry(now(), change));
        bytes += BYTES_OF_A_CHANGE
                + (change instanceof Change.Upsert upsert ? upsert.row().cells().bytes().length : 0);
    }

    void addUnlogged(TableId table) {
        written.put(table, now());
        unlogged.put(table, now());
    }

    long now() {
        return sender.position().point().asLong();
    }

    Set<TableId> writtenSince(long point) {
        return Set.copyOf(Maps.filterValues(written, last -> last >= point).keySet());
    }

    boolean hasAllChangesSince(TableId table, long point) {
        return unlogged.getOrDefault(table, -1L) < point;
    }

    /** The changes of the transactions that begin at one point or later, and before another. */
    List<Change.OfRow> changes(TableId table, long from, long to) {
        return changes.get(table).stream()
                .filter(entry -> entry.point() >= from && entry.point() < to)
                .map(Entry::change)
                .toList();
    }
}
