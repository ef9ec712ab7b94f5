package dev.tributary.state.serializer;

import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.Stamp;
import dev.tributary.state.value.Cells;
import java.io.IOException;
import java.util.Objects;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Puts and removals in binary; the rare changes as JSON. */
record RowChangeCodec() implements Codec<RowChange> {
    private static final int OTHER = 0;
    private static final int PUT = 1;
    private static final int REMOVE = 2;
    private static final int UNLABELLED = -1;
    private static final Codec<RowChange> JSON = new JsonCodec<>(RowChange.class);

    @Override
    public int version() {
        return 2;
    }

    @Override
    public void write(RowChange change, DataOutputView out) throws IOException {
        if (!(change instanceof RowChange.OfTarget row)) {
            out.writeByte(OTHER);
            JSON.write(change, out);
            return;
        }
        out.writeByte(row instanceof RowChange.Put ? PUT : REMOVE);
        Fields.writeId(row.id(), out);
        Fields.writeText(row.target(), out);
        Fields.writeStamp(row.stamp(), out);
        if (row instanceof RowChange.Put put) {
            Fields.writeCells(put.cells(), out);
            Fields.writeText(put.file(), out);
            out.writeInt(Objects.requireNonNullElse(put.cluster(), UNLABELLED));
            out.writeBoolean(put.fresh());
        }
    }

    @Override
    public RowChange read(int version, DataInputView in) throws IOException {
        int tag = in.readByte();
        if (tag == OTHER) {
            return JSON.read(version, in);
        }
        RowId id = Fields.readId(in);
        String target = Fields.readText(in);
        Stamp stamp = Fields.readStamp(in);
        if (tag == REMOVE) {
            return new RowChange.Remove(id, target, stamp);
        }
        Cells cells = Fields.readCells(in);
        String file = Fields.readOptionalText(in);
        int cluster = in.readInt();
        return new RowChange.Put(
                id,
                target,
                cells,
                file,
                cluster == UNLABELLED ? null : cluster,
                stamp,
                version > 1 && in.readBoolean());
    }
}
