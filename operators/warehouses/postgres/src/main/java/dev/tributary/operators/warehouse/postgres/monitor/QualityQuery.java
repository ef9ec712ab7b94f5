package dev.tributary.operators.warehouse.postgres.monitor;

import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.Quality;
import dev.tributary.operators.warehouse.postgres.ledger.PublishedCounts;
import dev.tributary.operators.warehouse.postgres.ledger.SchemaChangeLog;
import dev.tributary.state.row.Counts;
import java.sql.Connection;
import java.sql.SQLException;

/** Counts a pipeline's {@link Quality} in the bookkeeping. */
public final class QualityQuery {
    private static final String MODELS = Sql.resource(QualityQuery.class, "models.sql");

    private QualityQuery() {}

    public static Quality read(Connection connection, String pipeline) throws SQLException {
        Counts rows =
                PublishedCounts.read(connection, pipeline).values().stream().reduce(Counts.NONE, Counts::plus);
        return new Quality(
                rows.read(),
                rows.filtered(),
                count(connection, "SELECT count(*) FROM tributary.quarantine WHERE pipeline = ?", pipeline),
                count(
                        connection,
                        "SELECT count(DISTINCT (source_table, source_column)) FROM tributary.dictionary WHERE pipeline = ? AND proposal IS NOT NULL",
                        pipeline),
                SchemaChangeLog.count(connection, pipeline),
                Sql.list(
                        connection,
                        MODELS,
                        row -> new Quality.OfModel(
                                row.getString(1),
                                row.getObject(2, Double.class),
                                row.getObject(3, Double.class),
                                row.getObject(4, Integer.class),
                                row.getObject(5, Double.class)),
                        pipeline));
    }

    private static long count(Connection connection, String query, String pipeline) throws SQLException {
        return Sql.first(connection, query, row -> row.getLong(1), pipeline).orElseThrow();
    }
}
