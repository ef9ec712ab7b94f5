package dev.tributary.operators.view.stage;

import dev.tributary.operators.view.sql.SqlValues;
import dev.tributary.state.value.Cells;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/** Reads Flink's rows of one type as PostgreSQL's text. */
record RowText(RowType type, List<RowData.FieldGetter> getters) implements Serializable {
    private static final int USUAL_CELL_BYTES = 16;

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

    Cells cells(RowData row) {
        Cells.Builder cells = new Cells.Builder(getters.size() * USUAL_CELL_BYTES);
        for (int field = 0; field < getters.size(); field++) {
            Object value = getters.get(field).getFieldOrNull(row);
            if (value instanceof StringData text) {
                byte[] utf8 = text.toBytes();
                cells.add(utf8, 0, utf8.length);
            } else {
                cells.add(value == null ? null : SqlValues.write(value, type.getTypeAt(field)));
            }
        }
        return cells.build();
    }
}
