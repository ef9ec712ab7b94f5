package dev.tributary.operators.warehouse.postgres.merge;

import com.google.common.collect.Lists;
import dev.tributary.operators.sql.Savepoints;
import dev.tributary.operators.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes views out of the way of a change, and puts them back with their owners, options, grants and comments. */
final class Views {
    private static final String DEPENDENTS = Sql.resource(Views.class, "dependent-views.sql");
    private static final String DEFAULT_GRANTS = Sql.resource(Views.class, "revoke-defaults.sql");
    private static final String NO_SUCH_COLUMN = "42703";

    private Views() {}

    /** A view, and the statements that give it back all but its query. */
    private record View(
            String name, boolean plain, String options, String query, String owner, List<String> statements) {}

    /**
     * Fails, as PostgreSQL does, if a view is not the user's to drop, is materialized, or no longer makes sense.
     *
     * @param column the column of {@code relation} whose views are in the way; null if it is a view itself
     * @param queries new queries for some of the views, by their quoted names
     */
    static void around(
            Connection connection,
            String relation,
            @Nullable String column,
            Map<String, String> queries,
            Savepoints.Step change)
            throws SQLException {
        List<View> views = dependents(connection, relation, column);
        for (View view : Lists.reverse(views)) {
            if (!view.plain()) {
                throw new SQLException("View " + view.name() + " has triggers, rules or defaults", "0A000");
            }
            Sql.run(connection, "DROP VIEW " + view.name());
        }
        change.run();
        for (View view : views) {
            restore(connection, view, queries.getOrDefault(view.name(), view.query()));
        }
    }

    /** Like {@link #around}, but it leaves in place the views that it cannot take away, and those that they read. */
    static void aroundThoseItCan(
            Connection connection, String relation, String column, Map<String, String> queries, Savepoints.Step change)
            throws SQLException {
        List<View> dropped = new ArrayList<>();
        for (View view : Lists.reverse(dependents(connection, relation, column))) {
            if (view.plain() && Transaction.allows(connection, () -> Sql.run(connection, "DROP VIEW " + view.name()))) {
                dropped.add(view);
            }
        }
        change.run();
        for (View view : Lists.reverse(dropped)) {
            restore(connection, view, queries.getOrDefault(view.name(), view.query()));
        }
    }

    private static List<View> dependents(Connection connection, String relation, @Nullable String column)
            throws SQLException {
        return Sql.list(
                connection,
                DEPENDENTS,
                row -> new View(
                        Sql.quote(row.getString("namespace"), row.getString("name")),
                        row.getBoolean("plain"),
                        row.getString("options"),
                        row.getString("query"),
                        Sql.quote(row.getString("owner")),
                        Sql.texts(row, "statements")),
                relation,
                column);
    }

    private static void restore(Connection connection, View view, String query) throws SQLException {
        Sql.run(connection, "CREATE VIEW " + view.name() + view.options() + " AS " + query);
        for (String revoke : Sql.list(connection, DEFAULT_GRANTS, row -> row.getString(1), view.name())) {
            Sql.run(connection, revoke);
        }
        Sql.run(connection, "ALTER VIEW " + view.name() + " OWNER TO " + view.owner());
        for (String statement : view.statements()) {
            // A new query may lack a column that had a grant or a comment.
            Savepoints.attempt(connection, NO_SUCH_COLUMN::equals, () -> Sql.run(connection, statement));
        }
    }
}
