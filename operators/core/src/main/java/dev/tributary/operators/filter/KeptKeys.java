package dev.tributary.operators.filter;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.Cells;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The keys of the rows that a cascade keeps, as hashes on the heap. A {@link KeySurvey} gives them, and the log's rows keep
 * them current. A row that names any other key is withheld, so none slips through by coming before its parent.
 *
 * <p>When a kept row stops passing, or a key that a withheld row names starts to, the rows that were sent are {@linkplain
 * #isOutdated outdated}. Only a new survey and a scan of the children mend that.
 */
public final class KeptKeys {
    private final SourceFilter where;
    private final Map<Long, KeyHasher> hashers = new HashMap<>();

    /** The keys that withheld rows have named since the children's scans began. */
    private final Set<Long> awaited = new HashSet<>();

    /** The oldest first. The last is still being added to. */
    private final Deque<Window> windows = new ArrayDeque<>(List.of(new Window()));

    private Cascade cascade = Cascade.NONE;
    private Set<Long> kept = new HashSet<>();
    private Predicate<TableId> unremembered = table -> false;
    private boolean outdated;

    /**
     * The rows that scans have withheld in some span of time. A scan is ahead of the log, so such a row may only be new, like
     * its parent. The log then brings both, and nothing is outdated.
     */
    private static final class Window {
        final SetMultimap<Long, Long> rowsByKey = HashMultimap.create();

        /** The rows whose parent the log has brought since, and that it has yet to bring themselves. */
        final Set<Long> owed = new HashSet<>();
    }

    public KeptKeys(SourceFilter where) {
        this.where = where;
    }

    public Cascade cascade() {
        return cascade;
    }

    /** Names the tables whose withheld rows need not be remembered, as when their next poll judges them afresh. */
    public void neverAwait(Predicate<TableId> tables) {
        unremembered = tables;
    }

    public boolean isOutdated() {
        return outdated;
    }

    /** Takes a new survey's keys. True if the children must be scanned again, which the caller then owes. */
    public boolean replace(KeySurvey.Result survey) {
        boolean changed = outdated
                || !cascade.keys().equals(survey.cascade().keys())
                || Sets.difference(kept, survey.kept()).stream()
                        .anyMatch(key -> KeyHasher.mayOutliveItsRow(key)
                                || survey.excluded().contains(key))
                || Sets.difference(survey.kept(), kept).stream()
                        .anyMatch(key -> awaited.contains(key)
                                || windows.stream().anyMatch(window -> window.rowsByKey.containsKey(key)));
        cascade = survey.cascade();
        kept = survey.kept();
        hashers.clear();
        outdated = false;
        if (changed) {
            awaited.clear();
            for (Window window : windows) {
                window.rowsByKey.clear();
                window.owed.clear();
            }
        }
        return changed;
    }

    /** Whether scans have withheld rows since the last call of {@link #closeWindow}. */
    public boolean hasOpenWindow() {
        return !windows.getLast().rowsByKey.isEmpty() || !windows.getLast().owed.isEmpty();
    }

    /** The caller must call {@link #settleWindow} once the log has brought all that has been committed by now. */
    public void closeWindow() {
        windows.add(new Window());
    }

    public void settleWindow() {
        Window window = windows.removeFirst();
        awaited.addAll(window.rowsByKey.keySet());
        outdated |= !window.owed.isEmpty();
    }

    KeyHasher hasher(SourceSchema schema) {
        return hashers.computeIfAbsent(schema.id(), id -> new KeyHasher(where, cascade, schema));
    }

    boolean keepsSampled(SourceSchema schema, Cells row) {
        long[] references = hasher(schema).references(row, true);
        return references != null && Arrays.stream(references).allMatch(kept::contains);
    }

    /** Whether a row is kept, given whether it passes its own table's condition. */
    boolean keeps(SourceSchema schema, Change.Upsert row, boolean passes, boolean scanned) {
        KeyHasher hasher = hasher(schema);
        long[] references = passes ? hasher.references(row.row().cells(), false) : null;
        boolean keeps = references != null;
        for (long key : references == null ? new long[0] : references) {
            if (!kept.contains(key)) {
                keeps = false;
                if (!scanned) {
                    awaited.add(key);
                } else if (!awaited.contains(key) && !unremembered.test(row.table())) {
                    windows.getLast().rowsByKey.put(key, KeyHasher.rowOf(row));
                }
            }
        }
        if (!scanned) {
            heardOf(row);
            for (long name : hasher.names(row.row().cells())) {
                if (keeps) {
                    arrives(name);
                } else {
                    // In a ring, it may be withheld only for rows that are withheld for it.
                    outdated |= kept.remove(name) || (passes && hasher.isInCycle() && awaited.contains(name));
                }
            }
        }
        return keeps;
    }

    /** Takes a delete or a truncate from the log. The keys stay, since no row is left to name them if they are declared. */
    void removed(TableId table, Change change) {
        if (change instanceof Change.OfRow row) {
            heardOf(row);
        }
        outdated |= cascade.to(table).stream().anyMatch(key -> !key.declared());
    }

    private void arrives(long key) {
        if (kept.add(key)) {
            outdated |= awaited.contains(key);
            windows.forEach(window -> window.owed.addAll(window.rowsByKey.removeAll(key)));
        }
    }

    private void heardOf(Change.OfRow row) {
        for (Window window : windows) {
            if (!window.owed.isEmpty()) {
                window.owed.remove(KeyHasher.rowOf(row));
            }
        }
    }
}
