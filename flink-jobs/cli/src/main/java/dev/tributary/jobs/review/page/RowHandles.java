package dev.tributary.jobs.review.page;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import dev.tributary.state.row.RowId;
import java.util.Optional;

/** Numbers by which the page names source rows. It never gets their keys, which may be masked values. */
final class RowHandles {
    private final BiMap<RowId, Integer> handles = HashBiMap.create();

    synchronized int of(RowId row) {
        return handles.computeIfAbsent(row, unused -> handles.size() + 1);
    }

    synchronized RowId row(int handle) {
        return Optional.ofNullable(handles.inverse().get(handle))
                .orElseThrow(() -> new BadRequest("No row has the handle " + handle + "."));
    }
}
