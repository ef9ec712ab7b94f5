package dev.tributary.operators.stage.rowstore;

import com.google.common.base.Suppliers;
import dev.tributary.state.change.Change;
import dev.tributary.state.row.Bucket;
import java.util.function.Supplier;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;

/**
 * Lets several readers scan files of one table at once. A bucket has one open scan. When a change of another file comes, that
 * scan is put aside here, and the other's is taken up.
 */
final class PausedScans {
    /** By file, its scan's start, and 1 if that is a rescan. A pipeline without files never registers it. */
    private final Supplier<MapState<String, long[]>> scans;

    PausedScans(KeyedStateStore store) {
        scans = Suppliers.memoize(() -> store.getMapState(new MapStateDescriptor<>(
                "paused-scans", Types.STRING, PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO)));
    }

    /** The bucket with the scan open that the change belongs to. */
    Bucket turnTo(Change change, Bucket bucket) throws Exception {
        String file = scopeOf(change);
        String current = bucket.open() == null ? null : bucket.open().file();
        if (file.equals(Change.WHOLE_TABLE) || file.equals(current)) {
            return bucket;
        }
        if (current != null) {
            scans.get().put(current, new long[] {bucket.scanStart(), bucket.rescan() ? 1 : 0});
        }
        long[] paused = scans.get().get(file);
        if (paused == null) {
            return bucket;
        }
        scans.get().remove(file);
        return bucket.withScan(paused[0], paused[1] != 0).withOpen(new Bucket.OpenScan(0, false, file));
    }

    boolean isEmpty() throws Exception {
        return scans.get().isEmpty();
    }

    private static String scopeOf(Change change) {
        if (change instanceof Change.Upsert upsert) {
            return upsert.scope();
        }
        if (change instanceof Change.Rejected rejected) {
            return rejected.scope();
        }
        if (change instanceof Change.ScanStart start) {
            return start.scope();
        }
        return change instanceof Change.ScanEnd end ? end.scope() : Change.WHOLE_TABLE;
    }
}
