package dev.tributary.operators.view.sql;

import com.google.common.collect.Sets;
import dev.tributary.operators.match.Naming;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.RowType;

/** Keeps a view from mixing up the members of a fleet. */
record FleetChecks(ViewSchemas schemas) {
    /** In a fleet, patient 1 of east is not patient 1 of west. So whatever compares a fleet's rows must compare the captures too. */
    void check(List<ColumnFlow.Comparison> comparisons) throws BadView {
        for (ColumnFlow.Comparison each : comparisons) {
            Set<String> shared = each.sides().stream()
                    .map(this::captures)
                    .reduce(Sets::intersection)
                    .orElseThrow();
            for (String capture : shared) {
                boolean compared = each.sides().stream().allMatch(side -> compares(side, capture));
                if (!compared && !compares(each.others(), capture) && !isTotal(each)) {
                    throw new BadView("It would mix up the members of a fleet, each of which has ids of its own. "
                            + remedy(each.step()).formatted(capture));
                }
            }
        }
    }

    private static String remedy(String step) {
        return switch (step) {
            case "join" -> "Compare their %1$s in each join. To join different members, write a.%1$s <> b.%1$s.";
            case "rank" -> "Add %1$s to the partition of row_number. To choose among members, add it to the order.";
            default -> "Add %s to each group by, distinct and subquery that has an id.";
        };
    }

    /** Whether it adds up several members by columns that can hardly be ids. */
    private boolean isTotal(ColumnFlow.Comparison each) {
        Set<ColumnFlow.Source> groups = each.sides().get(0);
        return each.step().equals("group-aggregate")
                && !isMembersKey(groups)
                && groups.stream()
                        .noneMatch(source -> schemas.input(source).type().kind() == Kind.INTEGER);
    }

    /** The captures of a fleet that a view passes on. Only one that adds up several members may leave them out. */
    List<String> captures(RowType result, ColumnFlow flow) throws BadView {
        List<String> passed = new ArrayList<>();
        for (String capture : new TreeSet<>(captures(flow.read()))) {
            int index = result.getFieldIndex(capture);
            if (index >= 0 && compares(flow.result().get(index).same(), capture)) {
                passed.add(capture);
            } else if (!flow.isGrouped() || flow.result().stream().anyMatch(field -> isMembersKey(field.same()))) {
                throw new BadView("It reads a fleet, so it must pass on the column " + capture
                        + " under that name. Keys and references count within it.");
            }
        }
        return passed;
    }

    private boolean isMembersKey(Set<ColumnFlow.Source> columns) {
        return columns.stream()
                .flatMap(source -> schemas.origins(source).stream())
                .anyMatch(origin -> !origin.schema().captures().isEmpty()
                        && !origin.schema().captures().contains(origin.column().name())
                        && origin.column().role() != SourceColumn.Role.VALUE);
    }

    private Set<String> captures(Set<ColumnFlow.Source> side) {
        return side.stream()
                .flatMap(source -> schemas.table(source).schemas().stream())
                .flatMap(schema -> schema.captures().stream())
                .map(Naming::snakeCase)
                .collect(Collectors.toSet());
    }

    private static boolean compares(Set<ColumnFlow.Source> side, String column) {
        return side.stream().anyMatch(source -> source.column().equals(column));
    }
}
