package dev.tributary.state.serializer;

import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.Stamp;
import dev.tributary.state.value.Cells;
import java.io.IOException;
import java.util.List;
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
    private static final List<Stamp.Cause> CAUSES = List.of(Stamp.Cause.SOURCE, Stamp.Cause.RECONFORM);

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
        Fields.writeText(row.id().source(), out);
        Fields.writeText(row.id().key(), out);
        Fields.writeText(row.target(), out);
        out.writeLong(row.stamp().sequence());
        Fields.writeOrigin(row.stamp().origin(), out);
        out.writeByte(CAUSES.indexOf(row.stamp().cause()));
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
        RowId id = new RowId(Fields.readText(in), Fields.readText(in));
        String target = Fields.readText(in);
        Stamp stamp = new Stamp(in.readLong(), Fields.readOrigin(in), CAUSES.get(in.readByte()));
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
