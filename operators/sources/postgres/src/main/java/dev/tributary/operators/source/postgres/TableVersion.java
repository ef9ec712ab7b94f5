package dev.tributary.operators.source.postgres;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.tributary.operators.source.feed.VersionedTable;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.RowKey;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is stored with a table's scan: how to read its rows in the log, and all that can change them without a trace there.
 *
 * @param shape the relation as the log describes it
 * @param key the positions of the columns that identify a row; empty if none do
 * @param keyConstraint is new if the key was dropped and added again, and rows could share it in between
 * @param alteredBy the transactions that last altered its columns
 * @param membership of its row in the publication, which is new if it has been taken out and put back; 0 if it has none
 * @param labels those of its enums, each with its number, and the fields of its composite types
 * @param heaps the table itself, or its partitions
 * @param truncatedBy the last transaction in which the log has truncated it, or 0
 * @param scanned for a table without a key, what its scan saw, until the log has passed that
 */
record TableVersion(
        long schemaId,
        Frame.Shape shape,
        List<Integer> key,
        long keyConstraint,
        MoneyColumns money,
        String alteredBy,
        long membership,
        List<String> labels,
        boolean partitioned,
        List<Heap> heaps,
        long truncatedBy,
        @Nullable ScanSnapshot scanned)
        implements VersionedTable.Version<TableVersion> {

    /**
     * A table or partition that holds rows.
     *
     * @param file changes when it is truncated or rewritten
     * @param alteredBy the transaction that last changed its entry in the catalog
     * @param attachedBy the sum of the transactions that made it and its ancestors partitions, or 0
     */
    record Heap(long oid, long file, long alteredBy, long attachedBy) {
        static Heap parse(String text) {
            long[] numbers = Splitter.on(' ')
                    .splitToStream(text)
                    .mapToLong(Long::parseLong)
                    .toArray();
            return new Heap(numbers[0], numbers[1], numbers[2], numbers[3]);
        }
    }

    static Optional<TableVersion> parse(String text) {
        return VersionedTable.parse(text, TableVersion.class);
    }

    TableVersion with(List<Heap> otherHeaps, long truncation, @Nullable ScanSnapshot snapshot) {
        return new TableVersion(
                schemaId,
                shape,
                key,
                keyConstraint,
                money,
                alteredBy,
                membership,
                labels,
                partitioned,
                otherHeaps,
                truncation,
                snapshot);
    }

    @Override
    public Optional<String> changeSince(TableVersion old) {
        if (shape.oid() != old.shape.oid()) {
            return Optional.of("another table has taken its name");
        }
        if (schemaId != old.schemaId
                || !shape.equals(old.shape)
                || !key.equals(old.key)
                || keyConstraint != old.keyConstraint) {
            return Optional.of("its columns or keys have changed");
        }
        if (membership != old.membership) {
            return Optional.of("the log has not had all its changes");
        }
        if (!Set.copyOf(labels).containsAll(old.labels)) {
            return Optional.of("an enum or a composite type that it uses was altered");
        }
        if (partitioned) {
            return changeOfPartitions(old);
        }
        // VACUUM FULL and CLUSTER change no row, and the log has TRUNCATE. ALTER COLUMN ... USING can keep the type.
        return !alteredBy.equals(old.alteredBy) && !hasFilesOf(old)
                ? Optional.of("ALTER TABLE has rewritten it")
                : Optional.empty();
    }

    /** The log has a truncate of the whole table, but not of one partition. */
    private Optional<String> changeOfPartitions(TableVersion old) {
        Map<Long, Heap> now = Maps.uniqueIndex(heaps, Heap::oid);
        for (Heap before : old.heaps) {
            Heap heap = now.get(before.oid());
            if (heap == null || heap.attachedBy() != before.attachedBy()) {
                return Optional.of("a partition was detached or dropped");
            }
            if (heap.file() != before.file() && heap.alteredBy() != old.truncatedBy) {
                return Optional.of("a partition was truncated or rewritten");
            }
        }
        return heaps.size() > old.heaps.size() ? Optional.of("a partition with rows was attached") : Optional.empty();
    }

    /** Whether the rows that it had then, and that have not been written since, still lie where they did. */
    boolean hasFilesOf(TableVersion old) {
        Set<Long> files = heaps.stream().map(Heap::file).collect(Collectors.toSet());
        return old.heaps.stream().map(Heap::file).allMatch(files::contains);
    }

    /** Whether the log's old images of a relation with this table's columns tell which row has changed. */
    boolean isIdentifiedIn(Frame.Relation relation) {
        return key.isEmpty()
                ? relation.identity().size() == shape.columns().size()
                : relation.identity().containsAll(key);
    }

    boolean hasHeap(long oid) {
        return heaps.stream().anyMatch(heap -> heap.oid() == oid);
    }

    /** Those of the table and its partitions. */
    Long[] oids() {
        return Stream.concat(Stream.of(shape.oid()), heaps.stream().map(Heap::oid))
                .toArray(Long[]::new);
    }

    /** The values of the key columns; empty if any is missing. */
    Optional<List<String>> keyValues(List<@Nullable String> values) {
        List<String> found = new ArrayList<>(key.size());
        for (int column : key) {
            String value = values.get(column);
            if (value == null) {
                return Optional.empty();
            }
            found.add(value);
        }
        return Optional.of(found);
    }

    RowKey keyOf(Cells cells) {
        return key.isEmpty()
                ? RowKey.ofContent(Change.WHOLE_TABLE, cells)
                : RowKey.of(keyValues(cells.view()).orElseThrow());
    }
}
