package dev.tributary.jobs.pipeline;

import dev.tributary.operators.warehouse.postgres.ledger.Bookkeeping;
import dev.tributary.operators.warehouse.postgres.ledger.PublishedCounts;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.row.Remark;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** What the warehouse knows of the source tables whose rows are only in the row store. */
public final class ViewInputs {
    private ViewInputs() {}

    public static List<TableId> unloaded(Catalog catalog) {
        return catalog.unloaded().stream()
                .map(Mapping::schema)
                .filter(schema -> !schema.isView() && !schema.isHeld())
                .map(SourceSchema::table)
                .distinct()
                .toList();
    }

    public static List<RemovedFiles.Loaded> files(Destination warehouse) throws SQLException {
        try (Connection connection = warehouse.connect()) {
            if (Bookkeeping.instance(connection, warehouse).isEmpty()) {
                return List.of();
            }
            return PublishedCounts.read(connection, warehouse.pipeline()).entrySet().stream()
                    .flatMap(table -> table.getValue().remarks().stream()
                            .filter(counted -> counted.remark().type() == Remark.Type.UNLOADED_FILE)
                            .map(counted -> new RemovedFiles.Loaded(
                                    TableId.parse(table.getKey()),
                                    Objects.requireNonNull(counted.remark().code()),
                                    counted.rows())))
                    .toList();
        }
    }
}
