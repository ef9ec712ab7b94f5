package dev.tributary.operators.view.stage;

import dev.tributary.state.change.RowKey;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row of a view its key.
 *
 * @param key the indexes of the key's columns; empty if a row is known by its values
 */
record ResultWriter(RowText text, List<String> names, List<Integer> key) implements MapFunction<RowData, ResultChange> {
    @Override
    public ResultChange map(RowData row) {
        boolean added = RowText.isAdded(row);
        Cells cells = text.cells(row);
        List<@Nullable String> values = cells.view();
        List<String> parts = new ArrayList<>(key.size());
        for (int index : key) {
            String part = values.get(index);
            if (part == null) {
                return ResultChange.failure(names, values, "The view's key " + names.get(index) + " is NULL.", added);
            }
            parts.add(part);
        }
        return ResultChange.of(key.isEmpty() ? RowKey.ofContent("", cells) : RowKey.of(parts), cells, added);
    }
}
