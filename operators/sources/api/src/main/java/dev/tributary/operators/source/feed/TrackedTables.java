package dev.tributary.operators.source.feed;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables of one source that have been scanned, or are being. Only the thread that reads the log may use it. */
public final class TrackedTables {
    private final Map<TableScope, TrackedTable> tables = new LinkedHashMap<>();
    private @Nullable List<TrackedTable> all;
    private boolean torn;

    public TrackedTables(List<TrackedTable> restored) {
        restored.forEach(this::put);
        torn = hasAny(TrackedTable.State.STALE);
    }

    /** It is the same instance until something changes, so a reader can cache by it. */
    public List<TrackedTable> all() {
        if (all == null) {
            all = List.copyOf(tables.values());
        }
        return all;
    }

    public boolean hasAny(TrackedTable.State state) {
        return tables.values().stream().anyMatch(table -> table.state() == state);
    }

    public Optional<TrackedTable> get(TableScope scope) {
        return Optional.ofNullable(tables.get(scope));
    }

    /**
     * The log has a change to the table that cannot be sent. The table stops following the log and is scanned at once, and
     * nothing more of the source is published until then. The reason follows "because".
     */
    public void rescan(TableScope scope, String reason) {
        get(scope).filter(TrackedTable::followsLog).ifPresent(table -> {
            put(table.in(TrackedTable.State.TORN, reason));
            torn = true;
        });
    }

    /**
     * The log has the table's end. If it had all its changes before that, it is {@linkplain TrackedTable#isComplete complete}.
     */
    public void dropped(TableScope scope) {
        get(scope)
                .ifPresent(
                        table -> rescan(scope, table.isComplete() ? TrackedTable.DROPPED : "it was to be read again"));
    }

    /** Has a current table scanned again, although it may lack nothing. */
    public void schedule(TableScope scope, String reason) {
        get(scope)
                .filter(table -> table.state() == TrackedTable.State.CURRENT)
                .ifPresent(table -> put(table.in(TrackedTable.State.DUE, reason)));
    }

    /** The catalog has changed. It is read at once, and nothing more of the source is published until then. */
    public void readCatalog() {
        torn = true;
    }

    /**
     * As {@link #rescan}, for changes that can come again during every scan. The table goes on following the log, and is to be
     * scanned in a {@link LogSnapshot}.
     */
    public void markStale(TableScope scope, String reason) {
        get(scope).ifPresent(table -> {
            if (table.state() == TrackedTable.State.CURRENT || table.state() == TrackedTable.State.DUE) {
                put(table.in(TrackedTable.State.STALE, reason));
                torn = true;
            } else if (table.state() == TrackedTable.State.SCANNING
                    && !table.reason().equals(reason)) {
                // A chunk that has been read may lack the change, so the table is stale when its scan ends.
                put(new TrackedTable(scope, table.identity(), table.version(), table.state(), reason, table.chunks()));
            }
        });
    }

    /** For the framework, and for a log reader that learns a table's new version from the log. */
    public void put(TrackedTable table) {
        if (!table.equals(tables.put(table.scope(), table))) {
            all = null;
        }
    }

    public void remove(TableScope scope) {
        if (tables.remove(scope) != null) {
            all = null;
        }
    }

    /** Whether a table has become torn or stale, or {@link #readCatalog} has been called, since the last call of {@link #forgetTears}. */
    public boolean hasNewTears() {
        return torn;
    }

    public void forgetTears() {
        torn = false;
    }
}
