package dev.tributary.operators.view.stage;

import dev.tributary.operators.view.sql.SqlValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Reads Flink's rows of one type as PostgreSQL's text. */
record RowText(RowType type, List<RowData.FieldGetter> getters) implements Serializable {
    static RowText of(TypeInformation<RowData> rows) {
        RowType type = ((InternalTypeInfo<RowData>) rows).toRowType();
        return new RowText(
                type,
                IntStream.range(0, type.getFieldCount())
                        .mapToObj(field ->
                                RowData.createFieldGetter(type.getTypeAt(field).copy(true), field))
                        .toList());
    }

    static boolean isAdded(RowData row) {
        return row.getRowKind() == RowKind.INSERT || row.getRowKind() == RowKind.UPDATE_AFTER;
    }

    List<@Nullable String> values(RowData row) {
        List<@Nullable String> values = new ArrayList<>(getters.size());
        for (int field = 0; field < getters.size(); field++) {
            Object value = getters.get(field).getFieldOrNull(row);
            values.add(value == null ? null : SqlValues.write(value, type.getTypeAt(field)));
        }
        return values;
    }
}
