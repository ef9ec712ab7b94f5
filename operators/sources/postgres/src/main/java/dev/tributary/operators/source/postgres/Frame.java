package dev.tributary.operators.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.state.value.Cells;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages of {@code pgoutput}, in version 1 of its protocol. Values stay in PostgreSQL's own text, as a scan gives them. */
sealed interface Frame {
    /** PostgreSQL counts microseconds from the year 2000. */
    long MICROS_BEFORE_2000 = 946_684_800_000_000L;

    record Begin(long commitLsn, long commitMicros, int xid) implements Frame {}

    record Commit(long endLsn) implements Frame {}

    /** The columns of a relation, with each type as {@code oid:modifier}. */
    record Shape(long oid, List<String> columns, List<String> wire) {}

    /**
     * Describes the rows of a relation that follow. It comes before the first, and again after any DDL on the relation.
     *
     * @param identity the positions of the columns that the old image of a row has
     */
    record Relation(Shape shape, Set<Integer> identity) implements Frame {}

    /** An insert has no {@code before}, a delete no {@code after}, and an update has {@code before} only if its key changes. */
    record Write(
            long relation, @Nullable Cells before, @Nullable Cells after) implements Frame {}

    record Truncate(List<Long> relations) implements Frame {}

    /** A table has been taken out of a publication, and the log lacks its changes from here on. */
    record Unpublished() implements Frame {
        static final String PREFIX = "tributary-unpublished";
    }

    /** A marker, or the name of a type or an origin. */
    record Other() implements Frame {}

    /** With {@code raw}, its text is in the database's own encoding. */
    static Frame of(ByteBuffer in, @Nullable RawText raw) {
        return switch (in.get()) {
            case 'B' -> new Begin(in.getLong(), in.getLong() + MICROS_BEFORE_2000, in.getInt());
            case 'C' -> new Commit(in.getLong(in.position() + 1 + Long.BYTES));
            case 'R' -> relation(in, raw == null ? UTF_8 : raw.charset());
            case 'I', 'U', 'D' -> write(in, raw);
            case 'T' -> truncate(in);
            case 'M' -> message(in);
            default -> new Other();
        };
    }

    private static Frame message(ByteBuffer in) {
        // Its flags and its position come before its prefix.
        in.position(in.position() + 1 + Long.BYTES);
        return text(in, UTF_8).equals(Unpublished.PREFIX) ? new Unpublished() : new Other();
    }

    private static Relation relation(ByteBuffer in, Charset charset) {
        long oid = oid(in);
        // The namespace, the name and the replica identity are known from the catalog.
        text(in, charset);
        text(in, charset);
        in.get();
        List<String> columns = new ArrayList<>();
        List<String> wire = new ArrayList<>();
        Set<Integer> identity = new HashSet<>();
        for (int left = in.getShort(); left > 0; left--) {
            if (in.get() == 1) {
                identity.add(columns.size());
            }
            columns.add(text(in, charset));
            wire.add(oid(in) + ":" + in.getInt());
        }
        return new Relation(new Shape(oid, columns, wire), identity);
    }

    private static Write write(ByteBuffer in, @Nullable RawText raw) {
        long relation = oid(in);
        Cells before = null;
        Cells after = null;
        while (in.hasRemaining()) {
            if (in.get() == 'N') {
                after = tuple(in, raw);
            } else {
                before = tuple(in, raw);
            }
        }
        return new Write(relation, before, after);
    }

    private static Cells tuple(ByteBuffer in, @Nullable RawText raw) {
        Cells.Builder cells = new Cells.Builder(in.remaining());
        for (int left = in.getShort(); left > 0; left--) {
            byte kind = in.get();
            if (kind == 't') {
                int length = in.getInt();
                cells.add(in.array(), in.arrayOffset() + in.position(), length);
                in.position(in.position() + length);
            } else if (kind == 'u') {
                cells.addUnchanged();
            } else {
                cells.add(null);
            }
        }
        return raw == null ? cells.build() : raw.decode(cells.build());
    }

    private static Truncate truncate(ByteBuffer in) {
        int count = in.getInt();
        // The options, CASCADE and RESTART IDENTITY, say nothing more about rows.
        in.get();
        return new Truncate(Stream.generate(() -> oid(in)).limit(count).toList());
    }

    private static long oid(ByteBuffer in) {
        return Integer.toUnsignedLong(in.getInt());
    }

    private static String text(ByteBuffer in, Charset charset) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte next = in.get(); next != 0; next = in.get()) {
            bytes.write(next);
        }
        return bytes.toString(charset);
    }
}
