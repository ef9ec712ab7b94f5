package dev.tributary.operators.source.postgres;

import com.google.common.collect.Comparators;
import dev.tributary.operators.source.feed.AlteredRows;
import dev.tributary.state.change.Change;
import dev.tributary.state.serializer.Json;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A relation that the log describes otherwise than its scan found it. Its columns are matched by name. See {@link AlteredRows}.
 *
 * @param places for each of the scan's columns, its position in the log's rows, or -1
 */
record AlteredRelation(Frame.Shape scanned, Frame.Shape logged, List<Integer> places) {
    /** By their wire form, the types whose values keep their text when the column becomes another of the same kind. */
    private static final Map<String, ColumnType> PLAIN = Map.of(
            "21:-1", ColumnType.SMALLINT,
            "23:-1", ColumnType.INTEGER,
            "20:-1", ColumnType.BIGINT,
            "25:-1", ColumnType.TEXT,
            "1043:-1", ColumnType.TEXT);

    private static final String VARCHAR = "1043:";
    private static final String NUMERIC = "1700:";

    /** Empty if the log's rows cannot be matched with the scan's. */
    static Optional<AlteredRelation> of(TableVersion table, Frame.Relation relation) {
        List<Integer> places = table.shape().columns().stream()
                .map(relation.shape().columns()::indexOf)
                .toList();
        AlteredRelation altered = new AlteredRelation(table.shape(), relation.shape(), places);
        boolean identifies = IntStream.range(0, places.size())
                .filter(i -> table.key().isEmpty() || table.key().contains(i))
                .allMatch(i -> relation.identity().contains(places.get(i)) && altered.keepsText(i));
        return identifies && (altered.isInOrder() || altered.keepsKey(table.key(), relation))
                ? Optional.of(altered)
                : Optional.empty();
    }

    /** Columns never move, so another order means that some were renamed or replaced. */
    private boolean isInOrder() {
        return Comparators.isInOrder(found(), Comparator.naturalOrder());
    }

    /** Whether the key's columns are not among those: they are where they were, or are still all that identifies a row. */
    private boolean keepsKey(List<Integer> key, Frame.Relation relation) {
        List<Integer> before = key.stream().sorted().toList();
        List<Integer> now = before.stream().map(places::get).toList();
        return !key.isEmpty()
                && (now.equals(before)
                        || now.equals(relation.identity().stream().sorted().toList()));
    }

    private List<Integer> found() {
        return places.stream().filter(place -> place >= 0).toList();
    }

    private boolean keepsText(int column) {
        String before = scanned.wire().get(column);
        String now = logged.wire().get(places.get(column));
        Kind kind = plain(before).kind();
        return before.equals(now)
                || (kind != Kind.UNKNOWN
                        && kind == plain(now).kind()
                        && (kind != Kind.DECIMAL || (short) limits(before) == (short) limits(now)));
    }

    private static ColumnType plain(String wire) {
        int limits = limits(wire);
        if (limits >= 0 && wire.startsWith(VARCHAR)) {
            return new ColumnType(Kind.TEXT, "character varying(" + limits + ")");
        }
        if (limits >= 0 && wire.startsWith(NUMERIC)) {
            return new ColumnType(Kind.DECIMAL, "numeric(" + (limits >> Short.SIZE) + "," + (short) limits + ")");
        }
        return PLAIN.getOrDefault(wire, ColumnType.UNKNOWN);
    }

    /** A varchar's length, or a numeric's precision and scale in 16 bits each. The modifier counts a header in. */
    private static int limits(String wire) {
        return Integer.parseInt(wire.substring(wire.indexOf(':') + 1)) - Integer.BYTES;
    }

    /** The write in the scan's columns. One that is missing, or has another kind of type, is NULL. */
    Frame.Write asScanned(Frame.Write write) {
        return new Frame.Write(write.relation(), asScanned(write.before()), asScanned(write.after()));
    }

    private @Nullable Cells asScanned(@Nullable Cells row) {
        if (row == null) {
            return null;
        }
        List<@Nullable String> all = row.values();
        BitSet leftOut = row.unchanged();
        List<@Nullable String> values = new ArrayList<>();
        BitSet unchanged = new BitSet();
        for (int place : places) {
            boolean kept = place >= 0 && keepsText(values.size());
            unchanged.set(values.size(), kept && leftOut.get(place));
            values.add(kept ? all.get(place) : null);
        }
        return Cells.of(values, unchanged);
    }

    /**
     * A change of that write, or else its entry in quarantine, if the scan's columns do not hold it. The log does not tell a
     * renamed column from one dropped and one added, so a missing column counts as dropped only if none is new.
     */
    Change fit(Change change, Frame.Write write) {
        Cells after = write.after();
        if (after == null || !(change instanceof Change.Upsert row)) {
            return change;
        }
        List<@Nullable String> values = after.values();
        boolean fits = isInOrder()
                && IntStream.range(0, places.size())
                        .allMatch(i -> places.get(i) < 0
                                ? found().size() == values.size()
                                : keepsText(i)
                                        && AlteredRows.holds(
                                                plain(scanned.wire().get(i)), values.get(places.get(i))));
        return fits ? row : AlteredRows.misfit(row, Json.object(logged.columns(), values));
    }
}
