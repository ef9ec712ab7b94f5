package dev.tributary.operators.view.stage;

import dev.tributary.operators.view.sql.PackedColumns;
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
import org.jspecify.annotations.Nullable;

/** Reads Flink's rows of one type as PostgreSQL's text. */
record RowText(RowType type, List<RowData.FieldGetter> getters, List<PackedColumns> packed) implements Serializable {
    private static final int USUAL_CELL_BYTES = 16;

    static RowText of(TypeInformation<RowData> rows, List<PackedColumns> packed) {
        RowType type = ((InternalTypeInfo<RowData>) rows).toRowType();
        return new RowText(
                type,
                IntStream.range(0, type.getFieldCount())
                        .mapToObj(field ->
                                RowData.createFieldGetter(type.getTypeAt(field).copy(true), field))
                        .toList(),
                packed);
    }

    static boolean isAdded(RowData row) {
        return row.getRowKind() == RowKind.INSERT || row.getRowKind() == RowKind.UPDATE_AFTER;
    }

    Cells cells(RowData row) {
        Cells.Builder cells = new Cells.Builder(getters.size() * USUAL_CELL_BYTES);
        @Nullable Slice[] unpacked = new Slice[getters.size()];
        packed.forEach(columns -> unpack(row, columns, unpacked));
        for (int field = 0; field < getters.size(); field++) {
            Slice slice = unpacked[field];
            if (slice != null) {
                slice.addTo(cells);
                continue;
            }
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

    /** Where a left join has found no row, the packed value is NULL like all the other fields. */
    private static void unpack(RowData row, PackedColumns columns, @Nullable Slice[] unpacked) {
        int carrier = columns.cells().indexOf(columns.carrier());
        if (row.isNullAt(carrier)) {
            return;
        }
        byte[] bytes = row.getString(carrier).toBytes();
        Slice[] values = new Slice[columns.fields().size()];
        int place = 0;
        for (Cells.Cursor cell = Cells.wrap(bytes).cursor(); cell.next(); place++) {
            values[place] = new Slice(cell.isNull() ? null : bytes, cell.start(), cell.length());
        }
        for (int field = 0; field < unpacked.length; field++) {
            int cell = columns.cells().get(field);
            if (cell >= 0) {
                unpacked[field] = values[cell];
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Slice(byte @Nullable [] bytes, int start, int length) {
        void addTo(Cells.Builder cells) {
            if (bytes == null) {
                cells.add(null);
            } else {
                cells.add(bytes, start, length);
            }
        }
    }
}
