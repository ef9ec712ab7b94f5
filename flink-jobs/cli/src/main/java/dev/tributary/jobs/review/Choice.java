package dev.tributary.jobs.review;

import dev.tributary.state.row.RowId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a person says of one entry. */
public sealed interface Choice {

    /** @param codes the whole code map, if it has been edited */
    record Accept(String id, @Nullable Map<String, String> codes) implements Choice {
        public Accept(String id) {
            this(id, null);
        }
    }

    record Reject(String id) implements Choice {}

    /** Takes a decision back. */
    record Undo(String id) implements Choice {}

    /** Links or parts two source rows, whether or not they were proposed. */
    record Rows(String table, RowId one, RowId other, boolean together) implements Choice {}
}
