package dev.tributary.state.change;

import com.google.common.hash.Hashing;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.Notation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One shape of a source table. A table can have several at once, as when its files differ.
 *
 * @param id a hash of the rest, by which rows refer to it
 * @param timezone the zone of its zoneless timestamps, if the pipeline file states one
 * @param masked what masks have done to the source's own columns
 * @param nameInSource set if the table has been renamed there, and no lineage tells which table it is, or if it is a shape of
 *     one member of a fleet
 * @param view null unless the table is a view of the pipeline file
 * @param held the names of the new columns that it lacks under {@code new-columns: hold}
 */
public record SourceSchema(
        long id,
        TableId table,
        List<SourceColumn> columns,
        @Nullable String timezone,
        Masked masked,
        @Nullable String nameInSource,
        @Nullable ViewOrigin view,
        List<String> held) {
    public SourceSchema(
            long id,
            TableId table,
            List<SourceColumn> columns,
            @Nullable String timezone,
            Masked masked,
            @Nullable String nameInSource,
            @Nullable ViewOrigin view) {
        this(id, table, columns, timezone, masked, nameInSource, view, List.of());
    }

    public SourceSchema {
        columns = List.copyOf(columns);
        held = held == null ? List.of() : List.copyOf(held);
    }

    public static SourceSchema of(TableId table, List<SourceColumn> columns, @Nullable String timezone) {
        return of(table, columns, timezone, Masked.NONE);
    }

    public static SourceSchema of(TableId table, List<SourceColumn> columns, @Nullable String timezone, Masked masked) {
        List<@Nullable String> parts = new ArrayList<>(Arrays.asList(table.source(), table.name(), timezone));
        for (SourceColumn column : columns) {
            parts.addAll(List.of(
                    column.name(),
                    column.type().kind().name(),
                    column.type().sql(),
                    column.role().name()));
            parts.add(
                    column.notation() instanceof Notation.Written written
                            ? written.dateOrder().name() + written.decimalComma()
                            : null);
            if (!column.lineage().isEmpty()) {
                parts.add("lineage " + column.lineage());
            }
            if (!column.unit().isEmpty()) {
                parts.add("unit " + column.unit());
            }
        }
        if (!masked.equals(Masked.NONE)) {
            parts.add("key " + masked.keyId());
            masked.hashed().forEach(name -> parts.add("hashed " + name));
            masked.blurred().forEach((name, mask) -> parts.addAll(List.of("blurred " + name, mask)));
            masked.excluded()
                    .forEach(column -> parts.addAll(
                            List.of("excluded " + column.name(), column.role().name(), column.lineage())));
        }
        long id = Hashing.sha256().hashBytes(Cells.of(parts).bytes()).asLong();
        return new SourceSchema(id, table, columns, timezone, masked, null, null);
    }

    /** The same shape under another id, for a table that has this name in its source. Null changes nothing. */
    public SourceSchema renamedTo(@Nullable String name) {
        if (name == null) {
            return this;
        }
        long renamed = Hashing.sha256()
                .newHasher()
                .putLong(id)
                .putUnencodedChars(name)
                .hash()
                .asLong();
        return new SourceSchema(renamed, table, columns, timezone, masked, name, view, held);
    }

    /** The same shape under another id, as that of a view. */
    public SourceSchema ofView(ViewOrigin origin) {
        long derived = Hashing.sha256()
                .newHasher()
                .putLong(id)
                .putUnencodedChars(origin.definition() + origin.tables() + origin.views() + origin.reads())
                .hash()
                .asLong();
        return new SourceSchema(derived, table, columns, timezone, masked, nameInSource, origin);
    }

    /** The same schema, with its zoneless timestamps in this zone. */
    public SourceSchema inZone(String zone) {
        return new SourceSchema(id, table, columns, zone, masked, nameInSource, view, held);
    }

    /** The shape that is left when these columns are held, under another id. An empty list changes nothing. */
    public SourceSchema without(List<String> names) {
        if (names.isEmpty()) {
            return this;
        }
        long reduced = Hashing.sha256()
                .newHasher()
                .putLong(id)
                .putBytes(Cells.of(names).bytes())
                .hash()
                .asLong();
        List<SourceColumn> rest = columns.stream()
                .filter(column -> !names.contains(column.name()))
                .toList();
        return new SourceSchema(reduced, table, rest, timezone, masked, nameInSource, view, names);
    }

    /** The same id and columns, with these names as {@link #held}. */
    public SourceSchema marking(List<String> names) {
        return new SourceSchema(id, table, columns, timezone, masked, nameInSource, view, names);
    }

    /** Whether all its columns are held, as those of a new table are. It then has no rows. */
    public boolean isHeld() {
        return columns.isEmpty() && !held.isEmpty();
    }

    public boolean isView() {
        return view != null;
    }

    /** The table that its rows' changes name: the member of a fleet that has this shape, or else {@link #table}. */
    public TableId sender() {
        TableId named = nameInSource == null ? table : new TableId(table.source(), nameInSource);
        return named.isMember() ? named : table;
    }

    /** The names of the columns that tell the members of a fleet apart. */
    public List<String> captures() {
        return view == null ? List.copyOf(sender().captures().values().keySet()) : view.captures();
    }

    /** The names of its key's columns, less the captures that tell the members of a fleet apart. */
    public List<String> ownKey() {
        List<String> captures = captures();
        return columns.stream()
                .filter(column -> column.role() == SourceColumn.Role.KEY && !captures.contains(column.name()))
                .map(SourceColumn::name)
                .toList();
    }

    /** Its columns, and then those that masks exclude. */
    public List<SourceColumn> allColumns() {
        return Stream.concat(columns.stream(), masked.excluded().stream()).toList();
    }

    /** Whether a masked column is in its key, or it has a mask and no key, so that a row's key comes from all its values. */
    public boolean keysHoldMaskedValues() {
        List<SourceColumn> key = allColumns().stream()
                .filter(column -> column.role() == SourceColumn.Role.KEY)
                .toList();
        return key.isEmpty()
                ? !masked.equals(Masked.NONE)
                : key.stream().anyMatch(column -> masked.alters(column.name()));
    }

    /** The key of a row: the values of the key's columns in the schema's order, or if it has none, a hash of them all. */
    public RowKey keyOf(List<@Nullable String> values) {
        List<String> key = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).role() == SourceColumn.Role.KEY)
                .mapToObj(i -> Objects.requireNonNull(values.get(i)))
                .toList();
        return key.isEmpty() ? RowKey.ofContent(Change.WHOLE_TABLE, Cells.of(values)) : RowKey.of(key);
    }

    public List<String> columnNames() {
        return columns.stream().map(SourceColumn::name).toList();
    }
}
