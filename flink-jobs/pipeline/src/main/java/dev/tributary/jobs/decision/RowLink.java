package dev.tributary.jobs.decision;

import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.List;
import java.util.Optional;

/** Two source rows of a linked table that may be one entity. */
public record RowLink(String table, RowPair rows) implements Subject {

    public static final String ROW_FORM = "SOURCE.TABLE:KEY";

    static final String TYPE = "link";

    /** A row as people write it, such as {@code north.patients:17}. Empty if the text has another form. */
    public static Optional<RowId> row(String text) {
        int colon = text.indexOf(':');
        return colon > 0 && text.substring(0, colon).matches("(?s)[^.]+\\..+")
                ? Optional.of(new RowId(text.substring(0, colon), text.substring(colon + 1)))
                : Optional.empty();
    }

    public static String text(RowId row) {
        return row.source() + ":" + row.key();
    }

    static RowLink read(String table, EntryKeys keys) {
        return new RowLink(table, RowPair.of(row(keys, "first"), row(keys, "second")));
    }

    /** A list, because a table's name and a key can both hold any separator. */
    private static RowId row(EntryKeys keys, String key) {
        List<String> parts = keys.texts(key);
        if (parts.size() == 2) {
            return new RowId(parts.get(0), parts.get(1));
        }
        keys.section()
                .required(key)
                .ifPresent(value -> value.reject("a source table and a key, as in [north.patients, 17]"));
        return new RowId("", "");
    }

    @Override
    public Kind kind() {
        return Kind.LINK;
    }

    @Override
    public String title() {
        return "Take " + text(rows.first()) + " and " + text(rows.second()) + " for the same in " + table;
    }

    @Override
    public List<String> identity() {
        return List.of(
                TYPE,
                rows.first().source(),
                rows.first().key(),
                rows.second().source(),
                rows.second().key());
    }

    @Override
    public EntryText entry() {
        return new EntryText()
                .texts("first", List.of(rows.first().source(), rows.first().key()))
                .texts("second", List.of(rows.second().source(), rows.second().key()));
    }
}
