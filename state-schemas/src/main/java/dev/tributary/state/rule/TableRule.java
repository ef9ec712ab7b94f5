package dev.tributary.state.rule;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pins and rules of one warehouse table.
 *
 * @param from source tables pinned to it, such as {@code north.patients}. Others may still match it.
 * @param declared null unless it is a table of the model
 */
public record TableRule(
        String name,
        List<String> from,
        List<ColumnRule> columns,
        Optimization optimization,
        Cleaning cleaning,
        GroupRules grouping,
        Modelling modelling,
        List<String> warehouses,
        @Nullable DeclaredTable declared) {
    public TableRule {
        warehouses = List.copyOf(warehouses);
        from = List.copyOf(from);
        columns = List.copyOf(columns);
    }

    /** A table with no rules beyond its columns' and its optimizers. */
    public TableRule(String name, List<String> from, List<ColumnRule> columns, Optimization optimization) {
        this(name, from, columns, optimization, Cleaning.NONE, GroupRules.NONE, Modelling.PLAIN, Routes.DEFAULT, null);
    }

    /** These rules as those of a table of the model, with this part in the star. */
    public TableRule declaring(DeclaredTable table, Modelling star) {
        return new TableRule(name, from, columns, optimization, cleaning, grouping, star, warehouses, table);
    }

    public TableRule withGrouping(GroupRules other) {
        return new TableRule(name, from, columns, optimization, cleaning, other, modelling, warehouses, declared);
    }

    /** This rule, with more source tables under its {@code from}. */
    public TableRule pinTables(List<String> sourceTables) {
        List<String> all =
                Stream.concat(from.stream(), sourceTables.stream()).distinct().toList();
        return new TableRule(name, all, columns, optimization, cleaning, grouping, modelling, warehouses, declared);
    }

    /** This rule, with more source columns under a column's {@code from}. */
    public TableRule pin(String column, List<String> sourceColumns) {
        Map<String, ColumnRule> byName = new LinkedHashMap<>();
        columns.forEach(rule -> byName.put(rule.name(), rule));
        byName.put(
                column,
                byName.getOrDefault(column, new ColumnRule(column, List.of(), null, Map.of(), Map.of()))
                        .pin(sourceColumns));
        return new TableRule(
                name,
                from,
                List.copyOf(byName.values()),
                optimization,
                cleaning,
                grouping,
                modelling,
                warehouses,
                declared);
    }
}
