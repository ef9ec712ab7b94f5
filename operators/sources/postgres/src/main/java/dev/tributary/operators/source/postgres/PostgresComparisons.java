package dev.tributary.operators.source.postgres;

import dev.tributary.operators.filter.ComparisonSyntax;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.value.Kind;

/** How PostgreSQL is asked to compare a column with the constants of a {@code where}. */
public final class PostgresComparisons implements ComparisonSyntax {
    @Override
    public String operand(SourceColumn column) {
        String name = Sql.quote(column.name());
        if (column.type().kind() == Kind.TEXT || column.type().sql().equals("uuid")) {
            return "convert_to(" + name + "::text, 'UTF8')";
        }
        // Money counts as a decimal.
        return column.type().kind() == Kind.DECIMAL ? name + "::numeric" : name;
    }

    @Override
    public String constant(Kind kind, String value) {
        return switch (kind) {
            case BOOLEAN -> value.equals("t") ? "TRUE" : "FALSE";
            case TEXT -> "decode('" + value + "', 'hex')";
            case DATE, TIMESTAMP -> "TIMESTAMP '" + value + "'";
            case TIMESTAMPTZ -> "TIMESTAMPTZ '" + value + "+00'";
            default -> value;
        };
    }

    /** In another encoding, a value that has no UTF-8 would fail the whole query. */
    @Override
    public String guard(String test) {
        return "CASE WHEN getdatabaseencoding() = 'UTF8' THEN " + test + " ELSE TRUE END";
    }
}
