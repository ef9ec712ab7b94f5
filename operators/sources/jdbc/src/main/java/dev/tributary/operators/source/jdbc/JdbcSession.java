package dev.tributary.operators.source.jdbc;

import dev.tributary.operators.source.Problems;
import dev.tributary.operators.source.feed.CatalogTable;
import dev.tributary.operators.source.feed.DeniedTable;
import dev.tributary.operators.source.feed.SourceSession;
import dev.tributary.operators.source.feed.TableScope;
import dev.tributary.operators.source.feed.UnreadableTable;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Lists a database's tables and views. No connection is kept between two rounds of scans. */
record JdbcSession(SourceConnection link) implements SourceSession {
    @Override
    public List<CatalogTable> tables() throws UnreadableTable {
        link.close();
        try {
            List<CatalogTable> tables = new ArrayList<>();
            for (Relation relation : JdbcTable.matching(link)) {
                tables.add(describe(relation));
            }
            link.endTransaction();
            return tables;
        } catch (SQLException e) {
            link.abort();
            throw new UnreadableTable(Problems.cannotRead(link.spec(), DriverErrors.reason(link.spec(), e)));
        }
    }

    private CatalogTable describe(Relation relation) throws SQLException {
        // If the server has gone, that is no fault of this table.
        link.connection();
        try {
            return new PolledTable(link, relation, JdbcTable.describe(link, relation));
        } catch (SQLException e) {
            return new DeniedTable(
                    TableScope.whole(relation.id(link.spec())),
                    "",
                    "",
                    String.valueOf(link.failed(relation, e).getMessage()));
        }
    }

    @Override
    public Duration catalogInterval() {
        return link.spec().scanInterval();
    }

    @Override
    public void scansAreOver() {
        link.close();
    }

    @Override
    public void close() {
        link.close();
    }
}
