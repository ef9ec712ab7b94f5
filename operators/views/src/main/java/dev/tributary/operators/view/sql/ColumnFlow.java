package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.tributary.state.change.TableId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Follows the input columns through a plan, to tell those that it works with from those that it only passes on. */
final class ColumnFlow {
    private static final Set<Source> COMPUTED = Set.of();

    private final Map<ExecPlan.Node, List<Set<Source>>> fields = new IdentityHashMap<>();
    private final Set<Source> read = new LinkedHashSet<>();
    private final Set<Source> used = new LinkedHashSet<>();
    private final List<Set<Source>> united = new ArrayList<>();
    private List<Set<Source>> result = List.of();

    /** An input column. */
    record Source(TableId table, String column) {}

    ColumnFlow(ExecPlan plan) {
        for (ExecPlan.Node node : plan.nodes()) {
            result = follow(node, node.inputs().stream().map(fields::get).toList());
            fields.put(node, result);
        }
        // Columns that meet in a union must have one type.
        boolean grew = true;
        while (grew) {
            grew = false;
            for (Set<Source> together : united) {
                grew |= !Collections.disjoint(together, used) && used.addAll(together);
            }
        }
    }

    /** For each column of the result, the inputs whose values it has unchanged. Empty if it is computed. */
    List<Set<Source>> result() {
        return result;
    }

    Set<Source> read() {
        return read;
    }

    /** The columns that no expression, key or order looks at. */
    Set<Source> passedOn() {
        Set<Source> passed = new LinkedHashSet<>(read);
        passed.removeAll(used);
        return passed;
    }

    private List<Set<Source>> follow(ExecPlan.Node node, List<List<Set<Source>>> inputs) {
        JsonNode json = node.json();
        int width = node.output().getFieldCount();
        List<Set<Source>> row = new ArrayList<>();
        inputs.forEach(row::addAll);
        switch (node.kind()) {
            case "table-source-scan" -> {
                node.output().getFieldNames().forEach(name -> row.add(Set.of(new Source(node.table(), name))));
                row.forEach(read::addAll);
            }
            case "calc" -> {
                use(json.path("condition"), row);
                return Streams.stream(json.path("projection"))
                        .map(expression -> project(expression, row))
                        .toList();
            }
            case "correlate" -> {
                List<String> names = node.inputs().get(0).output().getFieldNames();
                json.path("functionCall").findValuesAsText("name").stream()
                        .filter(names::contains)
                        .forEach(name -> used.addAll(row.get(names.indexOf(name))));
                use(json.path("functionCall"), row);
            }
            case "join" -> {
                useFields(json.at("/joinSpec/leftKeys"), inputs.get(0));
                useFields(json.at("/joinSpec/rightKeys"), inputs.get(1));
                use(json.at("/joinSpec/nonEquiCondition"), row);
            }
            case "rank" -> {
                useFields(json.at("/partition/fields"), row);
                useFields(json.path("orderBy").findValues("index"), row);
            }
            case "group-aggregate" -> {
                row.forEach(used::addAll);
                List<Set<Source>> groups = Streams.stream(json.path("grouping"))
                        .map(field -> row.get(field.asInt()))
                        .toList();
                return padded(groups, width);
            }
            case "union" -> {
                return IntStream.range(0, width)
                        .mapToObj(field -> unite(
                                inputs.stream().map(input -> input.get(field)).toList()))
                        .toList();
            }
            default -> {}
        }
        return padded(row, width);
    }

    private static List<Set<Source>> padded(List<Set<Source>> row, int width) {
        return IntStream.range(0, width)
                .mapToObj(field -> field < row.size() ? row.get(field) : COMPUTED)
                .toList();
    }

    private Set<Source> project(JsonNode expression, List<Set<Source>> row) {
        if (expression.path("kind").asText().equals("INPUT_REF")) {
            return row.get(expression.path("inputIndex").asInt());
        }
        use(expression, row);
        return COMPUTED;
    }

    private Set<Source> unite(List<Set<Source>> branches) {
        Set<Source> all = new LinkedHashSet<>();
        branches.forEach(all::addAll);
        if (branches.contains(COMPUTED)) {
            used.addAll(all);
            return COMPUTED;
        }
        united.add(all);
        return all;
    }

    private void use(JsonNode expression, List<Set<Source>> row) {
        useFields(expression.findValues("inputIndex"), row);
    }

    private void useFields(Iterable<JsonNode> indexes, List<Set<Source>> row) {
        indexes.forEach(index -> used.addAll(row.get(index.asInt())));
    }
}
