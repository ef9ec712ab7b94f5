package dev.tributary.operators.source.feed;

import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.serializer.Json;
import java.util.Optional;

/**
 * A table whose version is a record, which is stored as JSON and tells the log reader how to read its rows.
 *
 * @param <V> that record
 */
public abstract class VersionedTable<V extends VersionedTable.Version<V>> implements SchemaTable {
    private final SourceSchema schema;
    private final String identity;
    private final V version;
    private final String text;

    /** What is stored with a table's scan. */
    public interface Version<V> {
        /** As {@link CatalogTable#changeSince}. */
        Optional<String> changeSince(V old);

        default String text() {
            return Json.write(this);
        }
    }

    protected VersionedTable(SourceSchema schema, String identity, V version) {
        this.schema = schema;
        this.identity = identity;
        this.version = version;
        this.text = version.text();
    }

    /** Empty for a table that was never scanned, and for a version of format 1, which is a hash. */
    public static <V> Optional<V> parse(String text, Class<V> type) {
        return text.startsWith("{") ? Optional.of(Json.read(text, type)) : Optional.empty();
    }

    @Override
    public SourceSchema schema() {
        return schema;
    }

    @Override
    public String identity() {
        return identity;
    }

    @Override
    public String version() {
        return text;
    }

    @Override
    @SuppressWarnings("unchecked")
    public Optional<String> changeSince(String stored) {
        return stored.equals(text)
                ? Optional.empty()
                : parse(stored, (Class<V>) version.getClass())
                        .map(version::changeSince)
                        .orElse(Optional.of("it changed before the upgrade"));
    }
}
