package dev.tributary.operators.warehouse.postgres.star;

import java.util.Map;

/**
 * What an analyst needs to know of a table or a view in the warehouse.
 *
 * @param columns by name, where each column's values come from, in the table's order. A view may lack some of them.
 * @param joins by column, what it joins to. Each value that is not NULL has exactly one row there.
 */
public record Description(
        String name, boolean view, String text, Map<String, String> columns, Map<String, Join> joins) {
    /** A unique column of another table. */
    public record Join(String table, String column) {}
}
