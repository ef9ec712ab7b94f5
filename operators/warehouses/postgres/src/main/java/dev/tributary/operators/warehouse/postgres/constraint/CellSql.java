package dev.tributary.operators.warehouse.postgres.constraint;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.Field;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.value.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** SQL for the values of a row {@code r} of {@code tributary.incoming}, which has these columns. */
record CellSql(TargetTable table) {
    /** A column's text. A rule may name a column that no source has sent yet. */
    String text(String column) {
        return table.slot(column) < 0 ? "NULL::text" : "r.cells[" + (table.slot(column) + 1) + "]";
    }

    /** The same as PostgreSQL spells it. */
    String spelled(String column) {
        return text(column) + "::" + Field.of(table, column).type().sql() + "::text";
    }

    /** The same in one spelling for all that are equal. */
    String canonical(String column) {
        ColumnType type = Field.of(table, column).type();
        String value = text(column) + "::" + type.sql();
        return switch (type.kind()) {
            case DECIMAL -> "trim_scale(" + value + ")::text";
            case TIMESTAMPTZ -> "(" + value + " AT TIME ZONE 'UTC')::text";
            default -> value + "::text";
        };
    }

    /** A hash of some constants and values. */
    static String label(List<String> constants, Stream<String> values) {
        return "tributary.label(" + array(Stream.concat(constants.stream().map(Sql::literal), values), "text") + ")";
    }

    static String array(Stream<String> elements, String type) {
        return elements.collect(joining(", ", "ARRAY[", "]::" + type + "[]"));
    }

    /** The value for the row's {@code source}. */
    static String bySource(Map<String, String> values, String otherwise) {
        return values.isEmpty()
                ? otherwise
                : values.entrySet().stream()
                        .map(each -> " WHEN " + Sql.literal(each.getKey()) + " THEN " + each.getValue())
                        .collect(joining("", "CASE r.source", " ELSE " + otherwise + " END"));
    }

    /** For a reason, some columns with their values, as in {@code ward "7"}. */
    String shown(List<String> columns) {
        return columns.stream()
                .map(column -> Sql.literal(column + " ") + " || coalesce(to_json(left(" + text(column)
                        + ", 60))::text, 'NULL')")
                .collect(joining(" || ' and ' || "));
    }
}
