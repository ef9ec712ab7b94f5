package dev.tributary.operators.warehouse.postgres.merge;

import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.delta.AddedPart;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a table of the model has rejected after the gate had admitted them, as for a trigger that someone has added. The
 * gate must know, or their children would stay. So the merge is undone, and done again with these rows in quarantine.
 */
final class RejectedParents {
    private static final String WITHDRAW = Sql.resource(RejectedParents.class, "withdraw-rejected.sql");

    private final Map<RowId, Rejection> rows = new LinkedHashMap<>();
    private int withdrawn;

    /** A row as {@code tributary.quarantine} takes it, with its table. */
    record Rejection(TargetTable table, RowId id, @Nullable String file, String raw, String reason) {}

    void add(Rejection rejection) {
        if (rejection.table().declared() != null) {
            rows.put(rejection.id(), rejection);
        }
    }

    /** Whether a row has been rejected since {@link #withdraw}. */
    boolean hasNew() {
        return rows.size() > withdrawn;
    }

    /** A part that comes after all others and sends them to quarantine, if there are any. */
    Optional<Committable.Part> withdraw(Connection connection, String pipeline) throws SQLException {
        withdrawn = rows.size();
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        UUID part = AddedPart.open(connection, pipeline);
        long changes = 0;
        for (Rejection row : rows.values()) {
            changes += Sql.execute(
                    connection,
                    WITHDRAW,
                    part,
                    row.id().source(),
                    row.id().key(),
                    row.file(),
                    row.raw(),
                    row.reason(),
                    row.table().name());
        }
        return Optional.of(new Committable.Part(part, changes));
    }
}
