package dev.tributary.operators.source.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.event.deserialization.AbstractRowsEventDataDeserializer;
import dev.tributary.operators.source.JsonRecord;
import dev.tributary.operators.source.PostgresText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;

/**
 * Prints a JSON value of the log as {@link Spelling#json} does the server's text. The client library's own reader
 * takes keys to be in the JVM's charset, and misreads negative times.
 */
final class BinaryJson {
    private static final int SMALL_OBJECT = 0;
    private static final int LARGE_OBJECT = 1;
    private static final int SMALL_ARRAY = 2;
    private static final int LARGE_ARRAY = 3;
    private static final int LITERAL = 4;
    private static final int INT16 = 5;
    private static final int UINT16 = 6;
    private static final int INT32 = 7;
    private static final int UINT32 = 8;
    private static final int INT64 = 9;
    private static final int UINT64 = 10;
    private static final int DOUBLE = 11;
    private static final int STRING = 12;
    private static final int OPAQUE = 15;
    private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(76, new byte[] {'\n'});

    private final ByteBuffer in;
    private final StringBuilder out = new StringBuilder();

    private BinaryJson(byte[] bytes) {
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static String print(byte[] bytes) {
        // What the rows get when a JSON NOT NULL column is added.
        if (bytes.length == 0) {
            return "null";
        }
        BinaryJson json = new BinaryJson(bytes);
        json.value(bytes[0], 1);
        return json.out.toString();
    }

    private void value(int type, int at) {
        switch (type) {
            case SMALL_OBJECT, LARGE_OBJECT -> container(at, true, type == LARGE_OBJECT ? 4 : 2);
            case SMALL_ARRAY, LARGE_ARRAY -> container(at, false, type == LARGE_ARRAY ? 4 : 2);
            case LITERAL -> out.append(in.get(at) == 0 ? "null" : in.get(at) == 1 ? "true" : "false");
            case INT16 -> out.append(in.getShort(at));
            case UINT16 -> out.append(Short.toUnsignedInt(in.getShort(at)));
            case INT32 -> out.append(in.getInt(at));
            case UINT32 -> out.append(Integer.toUnsignedLong(in.getInt(at)));
            case INT64 -> out.append(in.getLong(at));
            case UINT64 -> out.append(Long.toUnsignedString(in.getLong(at)));
            case DOUBLE -> number(in.getDouble(at));
            case STRING -> string(new String(sized(at), UTF_8));
            case OPAQUE -> opaque(Byte.toUnsignedInt(in.get(at)), sized(at + 1));
            default -> throw new IllegalArgumentException("The log has a JSON value of unknown type " + type);
        }
    }

    /** A count, a size, an entry for each key, an entry for each value, and what the entries point at. */
    private void container(int start, boolean object, int width) {
        int count = unsigned(start, width);
        int keys = start + 2 * width;
        int values = keys + (object ? count * (width + 2) : 0);
        out.append(object ? '{' : '[');
        for (int i = 0; i < count; i++) {
            out.append(i == 0 ? "" : ", ");
            if (object) {
                int key = keys + i * (width + 2);
                string(new String(in.array(), start + unsigned(key, width), unsigned(key + width, 2), UTF_8));
                out.append(": ");
            }
            int entry = values + i * (1 + width);
            int type = in.get(entry);
            boolean inline = type >= LITERAL && type <= (width == 4 ? UINT32 : UINT16);
            value(type, inline ? entry + 1 : start + unsigned(entry + 1, width));
        }
        out.append(object ? '}' : ']');
    }

    /** The server marks a whole double by ".0", unless it is so large that it takes an exponent. */
    private void number(double value) {
        BigDecimal digits = new BigDecimal(PostgresText.of(value)).stripTrailingZeros();
        out.append(digits.toPlainString()).append(digits.scale() <= 0 && Math.abs(value) < 1e15 ? ".0" : "");
    }

    /** A value of one of MySQL's own types, by the code that the protocol has for it. */
    private void opaque(int type, byte[] data) {
        ByteBuffer packed = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        switch (type) {
            case 246 ->
                out.append(AbstractRowsEventDataDeserializer.asBigDecimal(
                                data[0], data[1], Arrays.copyOfRange(data, 2, data.length))
                        .setScale(data[1])
                        .toPlainString());
            case 10 -> string(PackedTimes.date(packed.getLong()));
            case 11 -> string(PackedTimes.time(packed.getLong()));
            case 7, 12 -> string(PackedTimes.dateTime(packed.getLong()));
            case 253 -> string(new String(data, UTF_8));
            default -> string("base64:type" + type + ":" + BASE64.encodeToString(data));
        }
    }

    private void string(String text) {
        out.append(JsonRecord.quoted(text));
    }

    /** Bytes after their number, which is written seven bits at a time. */
    private byte[] sized(int start) {
        int at = start;
        int length = 0;
        do {
            length |= (in.get(at) & 0x7F) << (7 * (at - start));
        } while (in.get(at++) < 0);
        return Arrays.copyOfRange(in.array(), at, at + length);
    }

    private int unsigned(int at, int width) {
        return width == 4 ? in.getInt(at) : Short.toUnsignedInt(in.getShort(at));
    }
}
