package dev.tributary.operators.warehouse.postgres.constraint;

import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.sql.CellArrays;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;

/**
 * The publisher's open transaction, as the gate works in it. The tables of {@code tributary.incoming} can grow a millionfold
 * within it, so their statistics mean nothing. Therefore each step keeps its result in an analyzed temporary table, and reaches
 * them from there by {@code LATERAL} and {@code OFFSET 0}, which leave the planner only their indexes.
 */
final class Scratch {
    private final Connection connection;
    private final String pipeline;
    private int temporaries;

    Scratch(Connection connection, String pipeline) {
        this.connection = connection;
        this.pipeline = pipeline;
    }

    Connection connection() {
        return connection;
    }

    String pipeline() {
        return pipeline;
    }

    /** The text of a resource of this package, with {@code ${pipeline}} and these further names filled in. */
    String template(String resource, Map<String, String> values) {
        Map<String, String> all = new HashMap<>(values);
        all.put("pipeline", Sql.literal(pipeline));
        return new StringSubstitutor(all)
                .setDisableSubstitutionInValues(true)
                .replace(Sql.resource(Scratch.class, resource));
    }

    void run(String sql) throws SQLException {
        Sql.run(connection, sql);
    }

    /** Stores a query's rows until the commit, and returns the name of their table. */
    String keep(String query, String... analyzed) throws SQLException {
        String name = "pg_temp.gate" + ++temporaries;
        run("CREATE TEMPORARY TABLE " + name + " ON COMMIT DROP AS " + query);
        run("ANALYZE " + name + (analyzed.length == 0 ? "" : " (" + String.join(", ", analyzed) + ")"));
        return name;
    }

    /** The names of the tables that some rows are for. */
    Set<String> tablesAmong(String rows) throws SQLException {
        return Set.copyOf(Sql.list(connection, "SELECT DISTINCT table_name FROM " + rows, row -> row.getString(1)));
    }

    /** One table's share of some rows, as a FROM item called {@code r}. */
    static String rowsOf(String table, String columns, String rows) {
        return CellArrays.indexed(columns, rows + " WHERE table_name = " + Sql.literal(table));
    }

    static String texts(Collection<String> values) {
        return CellSql.array(values.stream().map(Sql::literal), "text");
    }

    static String ids(UUID[] parts) {
        return CellSql.array(Stream.of(parts).map(part -> "'" + part + "'"), "uuid");
    }
}
