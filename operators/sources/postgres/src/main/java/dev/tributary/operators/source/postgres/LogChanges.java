package dev.tributary.operators.source.postgres;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Origin;
import dev.tributary.state.change.Row;
import dev.tributary.state.change.RowKey;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.BadBytes;
import dev.tributary.state.value.Cells;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Turns the log's writes to one table into changes. */
final class LogChanges {
    private final PostgresCatalog catalog;
    private final TableId id;
    private final TableVersion table;

    /** Whether the row store may lack a row's last image, from which it would take the values that the log leaves out. */
    private final boolean scanning;

    /** The same for a single row, which {@code where} may have kept out until now. */
    private final Predicate<Change.Upsert> needsAllValues;

    private @Nullable SourceTable described;
    private boolean asked;

    LogChanges(
            PostgresCatalog catalog,
            TableId id,
            TableVersion table,
            boolean scanning,
            Predicate<Change.Upsert> needsAllValues) {
        this.catalog = catalog;
        this.id = id;
        this.table = table;
        this.scanning = scanning;
        this.needsAllValues = needsAllValues;
    }

    /** Sends a write's changes. False if the log does not say enough, and the table must be scanned. */
    boolean send(Frame.Write write, Frame.Begin transaction, Origin origin, Consumer<Change> out) throws SQLException {
        Cells before = write.before() == null ? null : table.money().toNumbers(write.before());
        Cells after = write.after() == null ? null : table.money().toNumbers(write.after());
        if (before != null && after != null) {
            after = filled(after, before.view(), false);
        }
        if (table.key().isEmpty()) {
            return sendCopies(before, after, origin, out);
        }
        if (after == null) {
            Optional<List<String>> key = table.keyValues(requireNonNull(before).view());
            key.ifPresent(values -> out.accept(new Change.Delete(id, RowKey.of(values), origin)));
            return key.isPresent();
        }
        Optional<List<String>> key = table.keyValues(after.view());
        Optional<List<String>> oldKey = before == null ? key : table.keyValues(before.view());
        if (key.isEmpty() || oldKey.isEmpty()) {
            return false;
        }
        boolean moved = !oldKey.equals(key);
        if (moved) {
            out.accept(new Change.Delete(id, RowKey.of(oldKey.get()), origin));
        }
        boolean complete = true;
        // The row store has a moved row's unchanged values under the old key, in another bucket.
        if ((moved || scanning) && !after.unchanged().isEmpty()) {
            // Once a later transaction has written the row, its values may not be those that this one left.
            String writer = moved ? " AND xmin = '" + Integer.toUnsignedString(transaction.xid()) + "'" : "";
            Optional<List<List<@Nullable String>>> current = reread(key.get(), writer);
            if (current.isPresent() && !current.get().isEmpty()) {
                after = filled(after, current.get().get(0), true);
            } else if (current.isPresent() && !moved) {
                // The log has its end further on, and nothing is published before that.
                out.accept(new Change.Delete(id, RowKey.of(key.get()), origin));
                return true;
            } else {
                // The row store keeps it in quarantine until the scan.
                complete = false;
            }
        } else if (!after.unchanged().isEmpty() && needsAllValues.test(upsert(key.get(), after, origin))) {
            List<List<@Nullable String>> current = reread(key.get(), "").orElse(List.of());
            after = current.isEmpty() ? after : filled(after, current.get(0), true);
        }
        out.accept(upsert(key.get(), after, origin));
        return complete;
    }

    private Change.Upsert upsert(List<String> key, Cells row, Origin origin) {
        return new Change.Upsert(id, Change.WHOLE_TABLE, RowKey.of(key), new Row(table.schemaId(), row), origin);
    }

    /** Without a key, an update removes one copy of a row and adds one of another. */
    private boolean sendCopies(@Nullable Cells before, @Nullable Cells after, Origin origin, Consumer<Change> out) {
        if (Stream.of(before, after)
                .anyMatch(row -> row != null && !row.unchanged().isEmpty())) {
            return false;
        }
        if (before != null) {
            out.accept(new Change.Delete(id, table.keyOf(before), origin));
        }
        if (after != null) {
            out.accept(new Change.Upsert(
                    id, Change.WHOLE_TABLE, table.keyOf(after), new Row(table.schemaId(), after), origin));
        }
        return true;
    }

    /** Fills unchanged cells. In an old image from the log a NULL may only mean that the cell was not sent. */
    private static Cells filled(Cells row, List<@Nullable String> from, boolean nullsAreReal) {
        BitSet unchanged = row.unchanged();
        if (unchanged.isEmpty()) {
            return row;
        }
        List<@Nullable String> values = row.values();
        for (int cell : unchanged.stream().toArray()) {
            if (nullsAreReal || from.get(cell) != null) {
                values.set(cell, from.get(cell));
                unchanged.clear(cell);
            }
        }
        return Cells.of(values, unchanged);
    }

    boolean isGone() throws SQLException {
        return described() == null;
    }

    /** The table as the catalog had it when it was first asked; null if it had gone. */
    private @Nullable SourceTable described() throws SQLException {
        if (!asked) {
            described = SourceTables.reread(
                            catalog.connection, catalog.spec, "", table.shape().oid(), id)
                    .orElse(null);
            asked = true;
        }
        return described;
    }

    /** The rows with this key as they are now, one or none. It is empty if the table has gone or changed its shape. */
    private Optional<List<List<@Nullable String>>> reread(List<String> key, String condition) throws SQLException {
        Connection connection = catalog.connection;
        SourceTable described = described();
        if (described == null
                || !described.version().shape().equals(table.shape())
                || key.stream().anyMatch(BadBytes::areIn)) {
            return Optional.empty();
        }
        StringJoiner where = new StringJoiner(" AND ", " WHERE ", condition);
        for (int i = 0; i < key.size(); i++) {
            // COPY takes no parameters, and only COPY gives the text form that the log has.
            where.add(Sql.quote(table.shape().columns().get(table.key().get(i)))
                    + (table.money().decimals().containsKey(table.key().get(i)) ? "::numeric" : "") + " = '"
                    + connection.unwrap(PGConnection.class).escapeLiteral(key.get(i)) + "'");
        }
        try {
            CopyRows rows = new CopyRows(connection, described.select() + where);
            List<List<@Nullable String>> found = new ArrayList<>();
            for (Cells cells = rows.next(); cells != null; cells = rows.next()) {
                found.add(table.money().toNumbers(cells).values());
            }
            return Optional.of(found);
        } catch (SQLException e) {
            if (PostgresCatalog.isGone(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
