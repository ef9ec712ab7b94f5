package dev.tributary.operators.warehouse.postgres.star;

import dev.tributary.operators.sql.Savepoints;
import dev.tributary.operators.sql.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Declares each fact's surrogate keys as foreign keys, which is where BI tools look for joins.
 *
 * <p>They are never enforced. The star keeps them true at each commit but not within it, and a check would slow every row. From
 * PostgreSQL 18 they are {@code NOT ENFORCED}. Before that, their triggers are disabled, which only a superuser may do, so any
 * other user declares none.
 */
record DeclaredJoins(StarTransaction work, StarSchema schema) {
    private static final Logger LOG = LoggerFactory.getLogger(DeclaredJoins.class);
    private static final String PREFIX = "_join_";
    private static final String DECLARED = Sql.resource(DeclaredJoins.class, "declared-joins.sql");
    private static final String ENFORCING = Sql.resource(DeclaredJoins.class, "enforcing-triggers.sql");
    private static final int FIRST_WITHOUT_ENFORCEMENT = 18;

    /** Missing privileges, and what a person has changed: no reason to stop the load. */
    private static final Set<String> OBSTACLES = Set.of("42", "23", "0A", "55006");

    private record Join(String fact, Fact.Key key) {
        String name() {
            return PREFIX + Column.hash(String.join("\0", fact, key.name(), key.versions()));
        }
    }

    /** @param table quoted and qualified */
    private record Constraint(String name, String table, String drop) {}

    /** Drops those that would be in the way of the DDL that leads to the next schema. */
    void dropAhead(StarSchema next) throws SQLException {
        List<Join> staying = joins(next)
                .filter(join -> schema.dated(join.fact()) == next.dated(join.fact()))
                .toList();
        for (Constraint constraint : declared()) {
            if (staying.stream().noneMatch(join -> is(constraint, join))) {
                Sql.run(work.connection(), constraint.drop());
            }
        }
    }

    /** Adds those that are missing. Call it when the keys have been settled. */
    void declare() throws SQLException {
        boolean unenforced = work.connection().getMetaData().getDatabaseMajorVersion() >= FIRST_WITHOUT_ENFORCEMENT;
        if (joins(schema).findAny().isEmpty()
                || !(unenforced || Sql.holds(work.connection(), "SELECT current_setting('is_superuser')::boolean"))) {
            return;
        }
        List<Constraint> declared = declared();
        for (Join join : joins(schema).toList()) {
            if (declared.stream().noneMatch(constraint -> is(constraint, join))) {
                attempt("ALTER TABLE " + work.table(join.fact()) + " ADD CONSTRAINT " + join.name() + " FOREIGN KEY ("
                        + join.key().column().quoted() + ") REFERENCES "
                        + work.table(join.key().versions()) + " (_sk)" + (unenforced ? " NOT ENFORCED" : ""));
            }
        }
        relax();
    }

    /**
     * Disables the triggers that a new partition, a detached one or a restored dump has brought. If the user may not, it drops
     * the keys.
     */
    void relax() throws SQLException {
        if (joins(schema).findAny().isEmpty()) {
            return;
        }
        List<String> statements = Sql.list(
                work.connection(),
                ENFORCING,
                row -> row.getString(1),
                joins(schema).map(Join::name).toArray(String[]::new),
                work.destination().schema());
        if (!statements.isEmpty() && !attempt(String.join("; ", statements))) {
            dropAhead(StarSchema.EMPTY);
        }
    }

    private static Stream<Join> joins(StarSchema star) {
        return star.facts().stream().flatMap(fact -> fact.keys().stream().map(key -> new Join(fact.name(), key)));
    }

    private boolean is(Constraint constraint, Join join) {
        return constraint.name().equals(join.name()) && constraint.table().equals(work.table(join.fact()));
    }

    private List<Constraint> declared() throws SQLException {
        String[] targets = schema.dimensions().stream().map(Dimension::versions).toArray(String[]::new);
        Sql.RowReader<Constraint> constraint = row -> {
            String table = Sql.quote(row.getString(2), row.getString(3));
            String name = row.getString(1);
            return new Constraint(name, table, "ALTER TABLE " + table + " DROP CONSTRAINT " + Sql.quote(name));
        };
        return targets.length == 0
                ? List.of()
                : Sql.list(
                        work.connection(),
                        DECLARED,
                        constraint,
                        PREFIX,
                        work.destination().schema(),
                        targets);
    }

    private boolean attempt(String ddl) throws SQLException {
        return Savepoints.attempt(
                        work.connection(),
                        state -> OBSTACLES.stream().anyMatch(state::startsWith),
                        () -> Sql.run(work.connection(), ddl))
                .map(failure -> {
                    LOG.warn("A join is not declared as a foreign key: {}", Sql.message(failure));
                    return false;
                })
                .orElse(true);
    }
}
