package dev.tributary.operators.warehouse.postgres.constraint;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.sql.Savepoints;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.delta.Operation;
import dev.tributary.operators.warehouse.postgres.delta.Parts;
import dev.tributary.operators.warehouse.postgres.sql.CellArrays;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.operators.warehouse.postgres.sql.Placeholders;
import dev.tributary.operators.warehouse.postgres.star.CrowdRows;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the model's tables as the job has sent them, in {@code tributary.incoming}. They have their sources' values in
 * place of generated numbers, and include those that a constraint keeps out.
 */
public final class IncomingRows {
    /** Starts the {@code rule} of a row that is in quarantine because of a constraint. Such a row is also one of these. */
    public static final String RULE = "model:";

    private final Scratch scratch;

    IncomingRows(Scratch scratch) {
        this.scratch = scratch;
    }

    /** A FROM item with a row for each source row of a table, in the columns of {@link TargetTable#incoming}. */
    public static String sourceRows(Destination destination, TargetTable table) {
        return table.declared() == null
                ? destination.table(table.sourceRows())
                : "("
                        + query(
                                destination.pipeline(),
                                table.incoming().contributors().orElse(table.incoming())) + ")";
    }

    /** A FROM item with the rows that the job has sent for a table itself. */
    public static String of(Destination destination, TargetTable table) {
        return table.declared() == null
                ? destination.table(table.name())
                : "(" + query(destination.pipeline(), table.incoming()) + ")";
    }

    private static String query(String pipeline, TargetTable table) {
        return "SELECT source AS _source, key AS _key, file AS _file"
                + CellArrays.values(table, List.of()).entrySet().stream()
                        .map(value -> ", " + value.getValue() + " AS " + value.getKey())
                        .collect(joining())
                + " FROM tributary.incoming WHERE pipeline = " + Sql.literal(pipeline) + " AND table_name = "
                + Sql.literal(table.name());
    }

    /** The stored tables whose rows are kept here for a table of the model, as the job sends them. */
    static List<TargetTable> kept(TargetTable table) {
        return Stream.concat(table.incoming().contributors().stream(), Stream.of(table.incoming()))
                .toList();
    }

    /** Starts from the rows of a table that has only now become one of the model. */
    void seed(String relation, TargetTable old, TargetTable table) throws SQLException {
        Stream<String> cells = table.columns().stream()
                .map(column -> old.slot(column.name()) < 0 ? "NULL" : Sql.quote(column.name()) + "::text");
        scratch.run("INSERT INTO tributary.incoming (pipeline, table_name, source, key, file, cells) SELECT "
                + Sql.literal(scratch.pipeline()) + ", " + Sql.literal(table.name()) + ", _source, _key, _file, "
                + CellSql.array(cells, "text") + " FROM " + relation + " WHERE " + Placeholders.excluded("_source"));
    }

    void forget(Collection<String> tables) throws SQLException {
        if (!tables.isEmpty()) {
            scratch.run(
                    scratch.template("forget.sql", Map.of("tables", Scratch.texts(tables), "rule", Sql.literal(RULE))));
        }
    }

    /** Puts into a part those rows of a table that has left the model which the job does not send again. */
    void handBack(String table, UUID[] parts, UUID part) throws SQLException {
        scratch.run(scratch.template(
                "hand-back.sql",
                Map.of("table", Sql.literal(table), "parts", Scratch.ids(parts), "part", "'" + part + "'")));
    }

    /** Each row's last change. One that PostgreSQL cannot read goes to quarantine here, and counts as removed. */
    String lastChanges(List<TargetTable> tables, Parts parts, Map<String, TableChecks> checks, long batch)
            throws SQLException {
        String changes = scratch.keep(
                scratch.template(
                        "last-changes.sql",
                        Map.of(
                                "parts",
                                Scratch.ids((UUID[]) parts.ids()),
                                "tables",
                                Scratch.texts(
                                        tables.stream().map(TargetTable::name).toList()))),
                "table_name",
                "operation",
                "key");
        for (TargetTable table : tables) {
            Collection<String> casts = CellArrays.values(table, List.of()).values();
            String trial = "SELECT count(ROW(" + String.join(", ", casts) + ")) FROM "
                    + Scratch.rowsOf(table.name(), "key", changes);
            if (parts.has(Operation.PUT, table.name())
                    && Savepoints.attempt(scratch.connection(), Sql::blamesARow, () -> scratch.run(trial))
                            .isPresent()) {
                refuseUnreadable(changes, table, checks.get(table.name()), batch);
            }
        }
        return changes;
    }

    /** @param checks null for the source rows of entities, which their own merge sends to quarantine */
    private void refuseUnreadable(String changes, TargetTable table, @Nullable TableChecks checks, long batch)
            throws SQLException {
        CellSql cells = new CellSql(table);
        List<String> casts = new ArrayList<>();
        StringBuilder reason =
                new StringBuilder(Sql.literal("Table " + table.name() + " rejected the row: ") + " || CASE");
        for (TargetColumn column : table.columns()) {
            String cast = "$1[" + (casts.size() + 1) + "]::" + column.type().sql();
            casts.add(cast);
            reason.append(" WHEN NOT tributary.readable(r.cells, " + Sql.literal(cast) + ") THEN "
                    + cells.shown(List.of(column.name())) + " || "
                    + Sql.literal(" is not of type " + column.type().sql()));
        }
        scratch.run(scratch.template(
                "unreadable.sql",
                Map.of(
                        "changes",
                        changes,
                        "table",
                        Sql.literal(table.name()),
                        "casts",
                        Sql.literal(String.join(", ", casts)),
                        "raw",
                        checks == null ? "''" : checks.raw(),
                        "reason",
                        reason + " END",
                        "batch",
                        Long.toString(batch),
                        "reported",
                        Boolean.toString(checks != null))));
    }

    /** Applies the changes, and returns a table of the rows that they have put or removed. */
    String absorb(String changes) throws SQLException {
        return scratch.keep(scratch.template("absorb.sql", Map.of("changes", changes)), "id", "table_name");
    }

    /** A query of the ids of the rows with some {@code table_name}, {@code source} and {@code key}. */
    String ids(String rows) {
        return "SELECT i.id FROM " + rows + " n CROSS JOIN LATERAL (SELECT id FROM tributary.incoming WHERE pipeline = "
                + Sql.literal(scratch.pipeline())
                + " AND table_name = n.table_name AND source = n.source AND key = n.key OFFSET 0) i";
    }

    /** Adds the rows with the ids of a query to such a table. */
    void widen(String rows, String ids) throws SQLException {
        scratch.run(scratch.template("widen.sql", Map.of("rows", rows, "ids", "(" + ids + ")")));
    }

    /** Points the source rows that share a crowd's value at their own entities, and adds them to {@code rows}. */
    void followCrowds(TargetTable table, Parts parts, String rows) throws SQLException {
        String ours = "pipeline = " + Sql.literal(scratch.pipeline()) + " AND table_name = "
                + Sql.literal(table.sourceRows());
        String moved = CrowdRows.query(
                table.name(),
                "(SELECT source AS _source, key AS _key, cells[1] AS _entity_source, cells[2] AS _entity_key FROM tributary.incoming WHERE "
                        + ours + ")");
        List<Long> ids = Sql.list(
                scratch.connection(),
                "UPDATE tributary.incoming SET cells[1:2] = ARRAY[m._entity_source, m._entity_key] FROM (" + moved
                        + ") m WHERE " + ours + " AND source = m._source AND key = m._key RETURNING id",
                row -> row.getLong(1),
                parts.ids());
        if (!ids.isEmpty()) {
            String array = CellSql.array(ids.stream().map(String::valueOf), "bigint");
            scratch.run("DELETE FROM " + rows + " WHERE id = ANY (" + array + ")");
            widen(rows, "SELECT unnest(" + array + ") AS id");
        }
    }
}
