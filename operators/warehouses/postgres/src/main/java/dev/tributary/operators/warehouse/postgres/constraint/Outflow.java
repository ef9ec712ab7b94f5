package dev.tributary.operators.warehouse.postgres.constraint;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.delta.Parts;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Writes what the gate has decided: a part with the changes of the model's tables, and their rows in quarantine. */
record Outflow(Scratch scratch, Map<String, TableChecks> checks, UUID part, long batch) {
    void write(String changes, String examined, String translated) throws SQLException {
        String tables = Scratch.texts(checks.keySet());
        scratch.run("ANALYZE " + examined);
        String verdicts = scratch.keep(
                scratch.template(
                        "verdicts.sql", Map.of("examined", examined, "translated", translated, "tables", tables)),
                "id",
                "table_name",
                "key",
                "fault",
                "quarantined");
        String late = new Numbering(scratch, checks.values())
                .translate("(SELECT * FROM " + verdicts + " WHERE fault IS NULL AND numbered IS NULL) admitted");
        scratch.run(scratch.template(
                "emit.sql",
                Map.of(
                        "part",
                        "'" + part + "'",
                        "changes",
                        changes,
                        "verdicts",
                        verdicts,
                        "late",
                        late,
                        "tables",
                        tables)));
        for (String name : scratch.tablesAmong(verdicts + " WHERE fault IS NOT NULL")) {
            TableChecks table = requireNonNull(checks.get(name));
            String reasons = IntStream.range(0, table.reasons().size())
                    .mapToObj(i -> "WHEN " + i + " THEN " + table.reasons().get(i))
                    .collect(joining(" "));
            scratch.run(scratch.template(
                    "quarantine.sql",
                    Map.of(
                            "raw",
                            table.raw(),
                            "rules",
                            CellSql.array(table.rules().stream(), "text"),
                            "reasons",
                            reasons,
                            "batch",
                            Long.toString(batch),
                            "verdicts",
                            verdicts,
                            "table",
                            Sql.literal(name))));
        }
    }

    /**
     * Adds the changes of a table that later ones in {@code parts} have overtaken.
     *
     * @param edited whether some may have been conformed under other rules
     */
    void writeEarlier(TableChecks table, Parts parts, boolean edited) throws SQLException {
        scratch.run(scratch.template(
                edited ? "corrected-changes.sql" : "earlier-changes.sql",
                Map.of(
                        "part",
                        "'" + part + "'",
                        "table",
                        Sql.literal(table.table()),
                        "numbering",
                        table.numbering(),
                        "lookups",
                        table.lookups(),
                        "parts",
                        Scratch.ids((UUID[]) parts.ids()))));
    }
}
