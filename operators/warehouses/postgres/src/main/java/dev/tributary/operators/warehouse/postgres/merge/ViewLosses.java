package dev.tributary.operators.warehouse.postgres.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.operators.warehouse.postgres.star.Restatement;
import dev.tributary.operators.warehouse.postgres.star.StarSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.model.Role;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.value.ColumnType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the users' views that the step to another schema would leave without rows or values. It writes nothing. */
public final class ViewLosses {
    private static final String USES = Sql.resource(ViewLosses.class, "view-uses.sql");
    private static final String RETYPED = Sql.resource(ViewLosses.class, "retyped-view.sql");

    private final Connection connection;
    private final Destination destination;
    private final Catalog before;
    private final Catalog after;
    private final Map<String, Map<String, ColumnType>> oldTypes;
    private final Map<String, Map<String, ColumnType>> newTypes;

    /** The views that lose something, by what happens. */
    private final SetMultimap<String, String> losses = LinkedHashMultimap.create();

    /** A view reads a relation, or one of its columns. */
    private record Use(String view, @Nullable String column) {}

    private ViewLosses(Connection connection, Destination destination, StarSchema before, StarSchema after) {
        this.connection = connection;
        this.destination = destination;
        this.before = before.catalog();
        this.after = after.catalog();
        this.oldTypes = Layout.of(before);
        this.newTypes = Layout.of(after);
    }

    /** A sentence for each loss, without its full stop. It changes the connection's search path. */
    public static List<String> of(
            Connection connection, Destination destination, Restatement restated, StarSchema after)
            throws SQLException {
        Sql.execute(connection, "SELECT set_config('search_path', ?, false)", Sql.quote(destination.schema()));
        ViewLosses found = new ViewLosses(connection, destination, restated.now(), after);
        String[] own = Layout.of(restated.was()).keySet().toArray(String[]::new);
        for (Layout.Renamed relation : Layout.renamed(restated)) {
            for (Use use : Sql.list(
                    connection,
                    USES,
                    row -> new Use(row.getString(1), row.getString(2)),
                    destination.pipeline(),
                    destination.table(relation.was()),
                    own)) {
                found.check(relation, use);
            }
        }
        return found.losses.asMap().entrySet().stream()
                .map(loss -> loss.getKey()
                        + (loss.getValue().size() == 1 ? " view " : " views ")
                        + String.join(", ", loss.getValue()))
                .toList();
    }

    private void check(Layout.Renamed relation, Use use) throws SQLException {
        // A roll-up has none.
        TargetTable table = before.tables().stream()
                .filter(each -> Layout.holding(each).contains(relation.now()))
                .findFirst()
                .orElse(null);
        TargetTable next = table == null ? null : after.table(table.name()).orElse(null);
        // A core view that is no longer asked for stays as long as views use it.
        String holder = next != null && CoreView.name(requireNonNull(table)).equals(Optional.of(relation.now()))
                ? next.name()
                : relation.now();
        Map<String, ColumnType> types = newTypes.get(holder);
        if (types == null) {
            boolean history = table != null && relation.now().equals(Modelling.historyOf(table.name()));
            losses.put(
                    relation.was() + (history ? " is set aside, which freezes" : " is removed, which empties"),
                    use.view());
            return;
        }
        if (next != null) {
            leaving(next.name(), Origins::tables)
                    .ifPresent(sources ->
                            losses.put("The rows of " + sources + " leave " + relation.was() + ", and so", use.view()));
        }
        String column = relation.columns().get(use.column());
        if (column == null) {
            return;
        }
        String name = relation.was() + "." + use.column();
        ColumnType type = types.get(column);
        if (type == null) {
            losses.put("Column " + name + " is removed, which leaves NULL in", use.view());
        } else if (table != null && next != null) {
            List<TableId> staying = Origins.of(after, next.name()).tables();
            leaving(
                            next.name(),
                            origins -> origins.tables().stream()
                                    .filter(source -> staying.contains(source)
                                            && origins.sourceColumn(source, column)
                                                    .isPresent())
                                    .toList())
                    .ifPresent(sources -> losses.put(
                            "The values of " + sources + " leave " + name + ", which leaves NULL for their rows in",
                            use.view()));
            if (outgrows(relation, next.name(), column, type) && !follows(relation.was(), use, type)) {
                losses.put(
                        "Column " + name + " becomes " + type.sql()
                                + ". Values that its old type cannot hold are NULL in",
                        use.view());
            }
            if (mayBeUnstored(table, next, column)) {
                losses.put("Under store: core, " + name + " may not be stored, which would leave NULL in", use.view());
            }
        }
    }

    /** The source tables that have some part in a table now, and would no longer. */
    private Optional<String> leaving(String table, Function<Origins, List<TableId>> part) {
        List<TableId> staying = part.apply(Origins.of(after, table));
        return part.apply(Origins.of(before, table)).stream()
                .filter(source -> !staying.contains(source))
                .map(TableId::toString)
                .reduce((some, another) -> some + ", " + another);
    }

    /** Whether values that the column holds now get a type and a spelling that a stand-in of the old type may not hold. */
    private boolean outgrows(Layout.Renamed relation, String table, String column, ColumnType type) {
        ColumnType was =
                requireNonNull(requireNonNull(oldTypes.get(relation.now())).get(column));
        Function<Catalog, Set<List<Object>>> recodings = catalog -> Origins.of(catalog, table).mappings().stream()
                .flatMap(mapping -> mapping.bindings().stream()
                        .filter(binding -> binding.column().equals(column)
                                && (!binding.values().isEmpty() || binding.conversion() != null))
                        .map(binding -> List.<Object>of(
                                mapping.schema().id(), binding.values(), Optional.ofNullable(binding.conversion()))))
                .collect(toSet());
        return !was.sql().equals(type.sql())
                && !was.sql().equals(ColumnType.TEXT.sql())
                && (after.table(table).map(TargetTable::declared).isPresent()
                        || !recodings.apply(before).equals(recodings.apply(after)));
    }

    /** Whether a view could be made anew on a column of another type. PostgreSQL parses that query, and does not run it. */
    private boolean follows(String relation, Use use, ColumnType type) throws SQLException {
        Optional<String> query = Sql.first(
                connection,
                RETYPED,
                row -> row.getString(1),
                use.column(),
                type.sql(),
                destination.table(relation),
                use.view());
        try {
            if (query.isPresent()) {
                Sql.run(connection, "PREPARE retyped AS " + query.get());
                Sql.run(connection, "DEALLOCATE retyped");
            }
            return query.isPresent();
        } catch (SQLException e) {
            if (Transaction.isObstacle(String.valueOf(e.getSQLState()))) {
                return false;
            }
            throw e;
        }
    }

    private static boolean mayBeUnstored(TargetTable table, TargetTable next, String column) {
        return next.optimization().storesCore()
                && !table.optimization().storesCore()
                && next.slot(column) >= 0
                && Role.of(next, next.slot(column)) != Role.NONE
                && !requireNonNull(next.optimization().reduce()).always().contains(column);
    }
}
