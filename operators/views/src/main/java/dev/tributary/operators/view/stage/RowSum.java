package dev.tributary.operators.view.stage;

import dev.tributary.state.value.Cells;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The rows that have one key, as their number and the exclusive or of their bytes. Its size does not grow with the rows, and
 * when one row is left, it is that row.
 */
final class RowSum {
    private int count;
    private int length;
    private byte[] bytes;

    private RowSum(int count, int length, byte[] bytes) {
        this.count = count;
        this.length = length;
        this.bytes = bytes;
    }

    /** It takes the bytes over. */
    static RowSum of(byte[] cells, boolean added) {
        return new RowSum(added ? 1 : -1, cells.length, cells);
    }

    static RowSum read(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        return new RowSum(in.getInt(), in.getInt(), Arrays.copyOfRange(stored, in.position(), stored.length));
    }

    byte[] write() {
        return ByteBuffer.allocate(2 * Integer.BYTES + bytes.length)
                .putInt(count)
                .putInt(length)
                .put(bytes)
                .array();
    }

    RowSum add(RowSum other) {
        count += other.count;
        length ^= other.length;
        bytes = Arrays.copyOf(bytes, Math.max(bytes.length, other.bytes.length));
        for (int i = 0; i < other.bytes.length; i++) {
            bytes[i] ^= other.bytes[i];
        }
        return this;
    }

    int count() {
        return count;
    }

    /** Whether adding it would change nothing. */
    boolean isZero() {
        return count == 0 && length == 0 && Arrays.equals(bytes, new byte[bytes.length]);
    }

    /** The row, if the count is one. */
    Cells row() {
        return Cells.wrap(length == bytes.length ? bytes : Arrays.copyOf(bytes, length));
    }
}
