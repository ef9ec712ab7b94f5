package dev.tributary.operators.warehouse.postgres.star;

import dev.tributary.state.value.ColumnType;
import java.sql.SQLException;
import java.util.Map;

/** What the star asks of the publisher's DDL, which knows how to keep analysts' views alive. */
public interface Relations {
    /** Drops a table, given by its quoted name, or if views use it, empties it and sets it aside. */
    void drop(String relation) throws SQLException;

    /** By quoted name, the values of the columns that stand in for some of a table's {@code columns}, given those of {@code row}. */
    Map<String, String> standIns(String table, Map<String, ColumnType> columns, String row) throws SQLException;

    boolean partitioned(String table) throws SQLException;
}
