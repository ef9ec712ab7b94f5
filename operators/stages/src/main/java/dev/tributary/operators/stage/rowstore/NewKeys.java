package dev.tributary.operators.stage.rowstore;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import dev.tributary.state.change.TableId;
import dev.tributary.state.row.RowId;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells, without reading the state, that a row has never been stored. It knows this only of tables that had no rows in the
 * state that was restored. It may take a new row for a known one, ever more often past some tens of millions of rows, but
 * never the other way round.
 */
public final class NewKeys {
    /** These take 6 MB. */
    private static final int EXPECTED_ROWS = 10_000_000;

    private static final double MISTAKEN = 0.1;

    private final Set<String> restored = new HashSet<>();
    private final BloomFilter<Long> seen = BloomFilter.create(Funnels.longFunnel(), EXPECTED_ROWS, MISTAKEN);

    public void restored(TableId table) {
        restored.add(table.toString());
    }

    /** True at most once for a row. It must be asked about each row before that is stored. */
    public boolean isNew(RowId row) {
        return !restored.contains(row.source())
                && seen.put((long) row.source().hashCode() << 32 ^ row.key().hashCode());
    }
}
