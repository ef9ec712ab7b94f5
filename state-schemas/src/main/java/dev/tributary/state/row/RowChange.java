package dev.tributary.state.row;

import dev.tributary.state.value.Cells;
import org.jspecify.annotations.Nullable;

/** What becomes of a source row. Any change to a row also ends its stay in quarantine. */
public sealed interface RowChange {
    RowId id();

    Stamp stamp();

    /** A change to a warehouse table. */
    sealed interface OfTarget extends RowChange {
        String target();
    }

    /**
     * Inserts or replaces a row.
     *
     * @param cells by slot, in a text form that PostgreSQL reads as the column's type
     * @param file the file that it came from
     * @param fresh whether the row store knows that the table does not hold the row
     */
    record Put(
            RowId id,
            String target,
            Cells cells,
            @Nullable String file,
            @Nullable Integer cluster,
            Stamp stamp,
            boolean fresh)
            implements OfTarget {
        public Put(
                RowId id, String target, Cells cells, @Nullable String file, @Nullable Integer cluster, Stamp stamp) {
            this(id, target, cells, file, cluster, stamp, false);
        }

        public Put withCluster(int label) {
            return new Put(id, target, cells, file, label, stamp, fresh);
        }
    }

    record Remove(RowId id, String target, Stamp stamp) implements OfTarget {}

    /**
     * Puts a row into quarantine.
     *
     * @param raw a JSON object of the source's values, or the text that could not be read as a row
     */
    record Quarantine(RowId id, @Nullable String file, String raw, String rule, String reason, Stamp stamp)
            implements RowChange {}

    /** A row leaves quarantine. With the cause {@code PURGE}, it is the last word on the row, wherever that was. */
    record Release(RowId id, Stamp stamp) implements RowChange {}
}
