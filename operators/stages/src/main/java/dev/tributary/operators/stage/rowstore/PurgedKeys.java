package dev.tributary.operators.stage.rowstore;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Scopes;
import dev.tributary.state.change.TableId;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;

/**
 * The keys that a file has purged. Files are read in any order, and an earlier file's row must not take the place of one
 * that a later file keeps out.
 */
final class PurgedKeys {
    /** By the hash of a key, the latest file that has purged it. */
    private final MapState<String, String> files;

    /** Whether a bucket has any. Few do, so this spares most rows a read. */
    private final Map<Place, Boolean> used = new HashMap<>();

    private record Place(TableId table, int bucket) {
        static Place of(Change.OfRow change) {
            return new Place(change.table(), RowStore.bucketOf(change.key()));
        }
    }

    PurgedKeys(KeyedStateStore store) {
        files = store.getMapState(new MapStateDescriptor<>("purged", Types.STRING, Types.STRING));
    }

    /** What state holds in place of the key of a row that it must not keep. */
    static String hash(String key) {
        return Hashing.murmur3_128().hashString(key, UTF_8).toString();
    }

    void add(Change.Delete purge) throws Exception {
        String hash = hash(purge.key().text());
        String file = files.get(hash);
        if (file == null || Scopes.ORDER.compare(purge.scope(), file) > 0) {
            files.put(hash, purge.scope());
        }
        used.put(Place.of(purge), true);
    }

    /** False if a later file has purged the row. A row of the very file that did takes the purge back. */
    boolean admit(Change.Upsert row) throws Exception {
        if (row.scope().equals(Change.WHOLE_TABLE) || !hasAny(Place.of(row))) {
            return true;
        }
        String hash = hash(row.key().text());
        String file = files.get(hash);
        if (row.scope().equals(file)) {
            files.remove(hash);
        }
        return file == null || Scopes.ORDER.compare(row.scope(), file) >= 0;
    }

    private boolean hasAny(Place place) throws Exception {
        Boolean any = used.get(place);
        if (any == null) {
            any = !files.isEmpty();
            used.put(place, any);
        }
        return any;
    }
}
