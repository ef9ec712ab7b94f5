package dev.tributary.operators.stage.rowstore;

import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Modelling;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/** Knows which views' rows can reach a history. Only those views are worked out one transaction at a time. */
final class ViewHistories {
    private static final MapStateDescriptor<String, Boolean> STATE =
            new MapStateDescriptor<>("view-histories", Types.STRING, Types.BOOLEAN);

    private final Set<String> views = new HashSet<>();

    /** Null in a row store that feeds no view. */
    private final @Nullable BroadcastState<String, Boolean> state;

    ViewHistories(OperatorStateStore store, List<ViewFeed> feeds) throws Exception {
        state = feeds.isEmpty() ? null : store.getBroadcastState(STATE);
        if (state != null) {
            state.entries().forEach(entry -> views.add(entry.getKey()));
        }
    }

    /** If a dimension with history flattens anything, that is taken to be every table but the facts. */
    void update(Catalog catalog) throws Exception {
        if (state == null) {
            return;
        }
        boolean flattened = catalog.tables().stream()
                .map(TargetTable::modelling)
                .anyMatch(table -> table.history() && !table.flatten().isEmpty());
        views.clear();
        state.clear();
        for (Mapping mapping : catalog.mappings()) {
            Modelling table =
                    catalog.table(mapping.target()).map(TargetTable::modelling).orElse(Modelling.PLAIN);
            if (mapping.schema().isView() && (table.history() || (flattened && table.part() != Modelling.Part.FACT))) {
                views.add(mapping.schema().table().toString());
                state.put(mapping.schema().table().toString(), true);
            }
        }
    }

    boolean isKeptOf(String view) {
        return views.contains(view);
    }
}
