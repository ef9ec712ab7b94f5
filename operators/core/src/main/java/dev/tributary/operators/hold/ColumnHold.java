package dev.tributary.operators.hold;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Row;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the columns and tables that are new out of one source's changes. Their schemas go on, and name what they lack. */
public final class ColumnHold {
    private static final String WITHHELD = "(withheld, as it may have a column that is not accepted)";

    private final boolean holds;
    private final SetMultimap<TableId, String> names = HashMultimap.create();
    private final SetMultimap<TableId, String> lineages = HashMultimap.create();
    private final Map<Long, Projection> projections = new HashMap<>();
    private final Set<Long> announced = new HashSet<>();
    private final Set<TableId> partlyHeld = new HashSet<>();
    private List<SourceSchema> schemas = List.of();

    /** @param kept the positions of the columns of {@code schema} in the rows as they come */
    private record Projection(SourceSchema schema, List<Integer> kept) {
        Cells apply(Cells cells) {
            List<@Nullable String> all = cells.values();
            BitSet unchanged = cells.unchanged();
            List<@Nullable String> values = new ArrayList<>();
            BitSet stillUnchanged = new BitSet(0);
            for (int index : kept) {
                stillUnchanged.set(values.size(), unchanged.get(index));
                values.add(index < all.size() ? all.get(index) : null);
            }
            return Cells.of(values, stillUnchanged);
        }
    }

    /** Goes on from an earlier one's {@link #schemas}, as a restored feed sends rows without announcing theirs again. */
    public ColumnHold(Admission admission, List<SourceSchema> earlier) {
        holds = admission.holds();
        admission.schemas().forEach(this::admit);
        Objects.<Map<String, List<String>>>requireNonNullElse(admission.accepted(), Map.of())
                .forEach((table, columns) -> columns.forEach(
                        column -> names.put(new TableId(admission.source(), table), Admission.folded(column))));
        schemas = List.copyOf(earlier);
        // What was let through then stays so, even if only a rename that this reader has not seen let it.
        earlier.forEach(schema -> admit(schema.without(schema.held())));
        earlier.forEach(schema -> project(schema.marking(List.of())));
    }

    /** The schemas of which it has ever held a column, with all their columns. Each is marked with those that it held then. */
    public List<SourceSchema> schemas() {
        return schemas;
    }

    public void apply(Change change, Consumer<Change> out) {
        if (!holds && projections.isEmpty()) {
            out.accept(change);
        } else if (change instanceof Change.Schema schema) {
            out.accept(apply(schema));
        } else if (!(change instanceof Change.OfRow row)) {
            out.accept(change);
        } else if (row instanceof Change.Upsert upsert) {
            apply(upsert, out);
        } else if (row instanceof Change.Rejected bad
                && isAdmitted(row.table())
                && partlyHeld.contains(row.table().whole())) {
            out.accept(new Change.Rejected(
                    bad.table(),
                    bad.scope(),
                    bad.key(),
                    WITHHELD,
                    bad.rule(),
                    "It cannot be read as a row. The reason is withheld, as it may quote a column that is not accepted.",
                    bad.origin()));
        } else if (isAdmitted(row.table())) {
            out.accept(change);
        }
    }

    public Change.Schema apply(Change.Schema announcement) {
        SourceSchema own = announcement.schema();
        Projection projection = project(own);
        announced.add(own.id());
        if (projection == null) {
            return announcement;
        }
        return new Change.Schema(
                projection.schema,
                projection.schema.isHeld()
                        ? List.of()
                        : announcement.sample().stream().map(projection::apply).toList());
    }

    private void apply(Change.Upsert upsert, Consumer<Change> out) {
        Projection projection = projections.get(upsert.row().schemaId());
        if (projection == null) {
            out.accept(upsert);
        } else if (!projection.schema.isHeld()) {
            if (announced.add(upsert.row().schemaId())) {
                // An acceptance since the last start may have given the schema another column, and so another id.
                out.accept(new Change.Schema(projection.schema, List.of()));
            }
            Row row = new Row(
                    projection.schema.id(), projection.apply(upsert.row().cells()));
            out.accept(new Change.Upsert(
                    upsert.table(), upsert.scope(), upsert.key(), row, upsert.origin(), upsert.chunkOf()));
        }
    }

    private boolean isAdmitted(TableId table) {
        return !holds || names.containsKey(table.whole());
    }

    /** Null for a schema of which nothing has ever been held. */
    private @Nullable Projection project(SourceSchema own) {
        List<String> held = own.columns().stream()
                .filter(column -> isNew(own, column))
                .map(SourceColumn::name)
                .toList();
        SourceSchema rest = own.without(held);
        admit(rest);
        boolean remembered = schemas.stream().anyMatch(schema -> schema.id() == own.id());
        if (!held.isEmpty()) {
            partlyHeld.add(own.table());
            if (!remembered) {
                schemas = Stream.concat(schemas.stream(), Stream.of(own.marking(held)))
                        .toList();
            }
        } else if (!remembered) {
            return null;
        }
        Projection projection = new Projection(
                rest, rest.columns().stream().map(own.columns()::indexOf).toList());
        projections.put(own.id(), projection);
        return projection;
    }

    /** A column of the key is part of each row's {@code _key}, so it can be held only with its table. */
    private boolean isNew(SourceSchema schema, SourceColumn column) {
        TableId table = schema.table();
        return holds
                && !(column.role() == SourceColumn.Role.KEY && isAdmitted(table))
                && !names.containsEntry(table, Admission.folded(column.name()))
                && !lineages.containsEntry(table, column.lineage());
    }

    private void admit(SourceSchema schema) {
        for (SourceColumn column : schema.isHeld() ? List.<SourceColumn>of() : schema.allColumns()) {
            names.put(schema.table(), Admission.folded(column.name()));
            if (!column.lineage().isEmpty()) {
                lineages.put(schema.table(), column.lineage());
            }
        }
    }
}
