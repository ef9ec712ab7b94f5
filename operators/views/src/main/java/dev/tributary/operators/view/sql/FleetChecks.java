package dev.tributary.operators.view.sql;

import com.google.common.collect.Sets;
import dev.tributary.operators.match.Naming;
import dev.tributary.state.change.SourceColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.RowType;

/** Keeps a view from mixing up the members of a fleet. */
record FleetChecks(ViewSchemas schemas) {
    /** In a fleet, patient 1 of east is not patient 1 of west. So a join on a member's key must compare the captures too. */
    void checkJoins(List<ColumnFlow.Join> joins) throws BadView {
        for (ColumnFlow.Join join : joins) {
            Set<String> shared = Sets.intersection(captures(join.left()), captures(join.right()));
            boolean byKey = isMembersKey(Sets.union(join.left(), join.right()));
            for (String capture : shared) {
                if (byKey && !(compares(join.left(), capture) && compares(join.right(), capture))) {
                    throw new BadView("It joins tables of a fleet by a key that each member has for itself."
                            + " Compare their " + capture + " in that join too.");
                }
            }
        }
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
