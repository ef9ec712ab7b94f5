package dev.tributary.operators.source.mysql;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tributary.operators.source.feed.TableScope;
import dev.tributary.operators.source.feed.TrackedTable;
import dev.tributary.operators.source.feed.TrackedTables;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.TableId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tracked tables by their names where the log is being read, and what the log's rows say about their standing. */
final class FollowedTables {
    private final TrackedTables tracked;
    private final Map<TableName, Followed> tables = new HashMap<>();
    private final ListMultimap<TableName, Dependent> dependents = ArrayListMultimap.create();

    /** By stored version, since any table's progress outdates the two indexes. */
    private Map<String, Optional<Followed>> parsed = Map.of();

    private List<TrackedTable> indexed = List.of();

    private @Nullable Journal journal;

    /** A table whose changes are wanted. */
    record Followed(TableScope scope, TableVersion version) {}

    /** A table that changes by cascade with this column of another, as in {@link Cascades.Cause}. */
    record Dependent(Followed table, int column) {}

    FollowedTables(TrackedTables tracked) {
        this.tracked = tracked;
    }

    Optional<Followed> get(TableName name) {
        index();
        return Optional.ofNullable(tables.get(name));
    }

    List<Followed> all() {
        index();
        return List.copyOf(tables.values());
    }

    List<Dependent> dependents(TableName name) {
        index();
        return List.copyOf(dependents.get(name));
    }

    /** The table, if it is followed, and all that its changes can cascade to. */
    List<Followed> reachedFrom(TableName name) {
        return Stream.concat(get(name).stream(), dependents(name).stream().map(Dependent::table))
                .toList();
    }

    /** Has the journal told of the writes from now on, or with null no longer. */
    void keep(@Nullable Journal next) {
        journal = next;
    }

    void markStale(List<Followed> stale, String reason) {
        for (Followed table : stale) {
            tracked.markStale(table.scope(), reason);
            changedWithoutRows(table.scope());
        }
    }

    void changedWithoutRows(TableScope table) {
        if (journal != null) {
            journal.addUnlogged(table.table());
        }
    }

    /** Takes a row's change, and says whether to send it. Copies of a row cannot be counted in a table that is stale. */
    boolean changed(Change.OfRow change) {
        if (journal != null) {
            journal.add(change, isStale(change.table()));
        }
        return !change.key().repeatable() || !isStale(change.table());
    }

    boolean isStale(TableId table) {
        return tracked.get(TableScope.whole(table))
                .filter(known -> known.state() == TrackedTable.State.STALE)
                .isPresent();
    }

    @SuppressWarnings("ReferenceEquality") // The list stays the same instance until a table changes.
    private void index() {
        if (indexed == tracked.all()) {
            return;
        }
        indexed = tracked.all();
        Map<String, Optional<Followed>> earlier = parsed;
        parsed = new HashMap<>();
        tables.clear();
        dependents.clear();
        for (TrackedTable known : indexed) {
            Optional<Followed> found = Objects.requireNonNullElseGet(
                    earlier.get(known.version()),
                    () -> TableVersion.parse(known.version()).map(version -> new Followed(known.scope(), version)));
            parsed.put(known.version(), found);
            if (known.followsLog()) {
                found.ifPresent(this::add);
            } else {
                // A drop could forestall the scan of an altered table.
                found.filter(table -> table.version().altered() != null)
                        .ifPresent(table -> tables.putIfAbsent(table.version().name(), table));
            }
        }
    }

    private void add(Followed table) {
        tables.put(table.version().name(), table);
        table.version().causes().forEach(cause -> dependents.put(cause.table(), new Dependent(table, cause.column())));
    }
}
