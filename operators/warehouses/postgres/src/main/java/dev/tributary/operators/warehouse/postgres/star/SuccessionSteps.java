package dev.tributary.operators.warehouse.postgres.star;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The SQL resources of one table's {@link Succession}. Each can read the results of those before it, by their names. */
final class SuccessionSteps {
    private final StarTransaction work;
    private final Map<String, String> names = new HashMap<>();

    SuccessionSteps(StarTransaction work) {
        this.work = work;
    }

    SuccessionSteps let(String name, Object value) {
        names.put(name, value.toString());
        return this;
    }

    /** Some SQL with its {@code ${names}} filled in. */
    String fill(String sql) {
        return StarTransaction.fill(sql, names);
    }

    String text(String step) {
        return StarTransaction.template("succession/" + step + ".sql", names);
    }

    void run(String step) throws SQLException {
        work.run(text(step));
    }

    /** Stores a step's rows under its name, and returns their table. */
    String keep(String step, Object... values) throws SQLException {
        String rows = work.keep(text(step), values);
        let(step, rows);
        return rows;
    }
}
