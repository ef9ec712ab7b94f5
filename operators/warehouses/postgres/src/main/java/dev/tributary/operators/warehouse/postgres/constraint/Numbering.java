package dev.tributary.operators.warehouse.postgres.constraint;

import com.google.common.collect.Maps;
import dev.tributary.operators.mask.Exposure;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.star.Renumbering;
import dev.tributary.state.rule.DeclaredTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Generates numbers, and puts them in place of the sources' values. */
record Numbering(Scratch scratch, Collection<TableChecks> tables) {
    private static final String IDENTITY = "id, source, key";

    /** A query of the number that has been generated for an identity. */
    static String numberOf(String pipeline, String table, String identity) {
        return "SELECT number FROM tributary.generated WHERE pipeline = " + Sql.literal(pipeline) + " AND table_name = "
                + Sql.literal(table) + " AND identity = " + identity + " OFFSET 0";
    }

    /** Makes numbers stand for the entities that they have passed to, whose identity is as {@link GeneratedKey#identityOf} gives it. */
    void passOn(Renumbering renumbering, String identity) throws SQLException {
        scratch.run(scratch.template(
                "pass-on.sql",
                Map.of(
                        "table",
                        Sql.literal(renumbering.table()),
                        "passed",
                        renumbering.passed(),
                        "identity",
                        identity)));
    }

    /** Gives some changed rows their numbers and names. Returns a table of the names that have come or gone. */
    String name(String rows) throws SQLException {
        Set<String> changed = scratch.tablesAmong(rows);
        String present = "(SELECT * FROM " + rows + " WHERE cells IS NOT NULL) present";
        List<String> labels = new ArrayList<>();
        for (TableChecks table : tables) {
            GeneratedKey key = table.generated();
            if (key != null && (changed.contains(table.table()) || changed.contains(key.sourceRows()))) {
                String sourceRows = Scratch.rowsOf(key.sourceRows(), IDENTITY, present);
                String identities = "SELECT " + key.identity() + " AS identity, source, key FROM "
                        + Scratch.rowsOf(table.table(), IDENTITY, present);
                generate(
                        table.table(),
                        key.sourceRows().equals(table.table())
                                ? identities
                                : identities + " UNION ALL SELECT " + key.sourceIdentity()
                                        + ", cells[1], cells[2] FROM " + sourceRows);
                if (!key.names().isEmpty()) {
                    labels.add("SELECT r.id, n.number, 0, 'N', unnest(" + CellSql.array(key.names().stream(), "bytea")
                            + ") FROM " + sourceRows + " CROSS JOIN LATERAL ("
                            + numberOf(scratch.pipeline(), table.table(), key.sourceIdentity()) + ") n");
                }
            }
        }
        return new Labels(scratch).replace(rows, "N", labels);
    }

    /**
     * Removes the hashes that may be of values which a new mask hides, since a short value can be found from its hash. Those of
     * deleted rows go too, because nothing tells whose they were.
     */
    void forget(Exposure exposure) throws SQLException {
        DeclaredTable declared = exposure.table().declared();
        List<String> sources = new ArrayList<>(exposure.rekeyed());
        if (declared != null
                && declared.generated()
                        .filter(column -> exposure.columns().contains(column.name()))
                        .isPresent()) {
            sources.add(exposure.source().toString());
        }
        for (TableChecks table : tables) {
            GeneratedKey key = table.generated();
            if (key != null && table.table().equals(exposure.table().name()) && !sources.isEmpty()) {
                String ours = "pipeline = " + Sql.literal(scratch.pipeline());
                String others = "(SELECT * FROM tributary.incoming WHERE " + ours + " AND source <> ALL ("
                        + Scratch.texts(sources) + ")) others";
                scratch.run("DELETE FROM tributary.generated g WHERE " + ours + " AND table_name = "
                        + Sql.literal(table.table()) + " AND NOT EXISTS (SELECT FROM "
                        + Scratch.rowsOf(table.table(), IDENTITY, others) + " WHERE " + key.identity()
                        + " = g.identity)");
            }
        }
    }

    private void generate(String table, String identities) throws SQLException {
        String wanted = scratch.keep(
                "SELECT DISTINCT ON (identity) * FROM (" + identities + " OFFSET 0) w WHERE NOT EXISTS ("
                        + numberOf(scratch.pipeline(), table, "w.identity")
                        + ") ORDER BY identity, source, length(key), key",
                "key");
        scratch.run(scratch.template("generate.sql", Map.of("table", Sql.literal(table), "wanted", wanted)));
    }

    /** A table of some rows' cells as the warehouse has them, each with the first check that it fails by itself. */
    String translate(String rows) throws SQLException {
        Set<String> changed = scratch.tablesAmong(rows);
        String present = "(SELECT * FROM " + rows + " WHERE cells IS NOT NULL) present";
        StringBuilder query = new StringBuilder(
                "SELECT 0::bigint AS id, '' AS table_name, NULL::text[] AS cells, 0 AS fault WHERE false");
        for (TableChecks table : tables) {
            if (changed.contains(table.table())) {
                query.append(" UNION ALL SELECT r.id, " + Sql.literal(table.table()) + ", " + table.numbering()
                        + " FROM " + Scratch.rowsOf(table.table(), IDENTITY, present) + table.lookups());
            }
        }
        return scratch.keep(query.toString(), "id", "table_name", "fault");
    }

    /** Labels some rows with what they seek, have as keys and need. Returns a table of the keys that have come or gone. */
    String link(String rows, String translated) throws SQLException {
        Set<String> changed = scratch.tablesAmong(translated);
        List<String> labels = new ArrayList<>();
        for (TableChecks table : tables) {
            if (changed.contains(table.table())) {
                String sound = Scratch.rowsOf(
                        table.table(), "id", "(SELECT * FROM " + translated + " WHERE fault IS NULL) sound");
                if (!table.sought().isEmpty()) {
                    labels.add(Labels.of(
                            Scratch.rowsOf(table.table(), IDENTITY, rows),
                            'S',
                            Maps.transformValues(table.sought(), names -> "unnest(" + names + ")")));
                }
                if (!table.keys().isEmpty()) {
                    labels.add(Labels.of(sound, 'K', table.keys()));
                }
                if (!table.parents().isEmpty()) {
                    labels.add(Labels.of(sound, 'F', table.parents()));
                }
            }
        }
        return new Labels(scratch).replace(rows, "S,K,F", labels);
    }
}
