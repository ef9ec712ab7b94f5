package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.tributary.state.change.TableId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows the input columns through a plan, to tell those that it works with from those that it only passes on. */
final class ColumnFlow {
    private final IdentityHashMap<ExecPlan.Node, List<Field>> fields = new IdentityHashMap<>();
    private final Set<Source> read = new LinkedHashSet<>();
    private final Set<Source> used = new LinkedHashSet<>();
    private final List<Set<Source>> united = new ArrayList<>();
    private final List<Comparison> comparisons = new ArrayList<>();
    private List<Field> result = List.of();

    /** An input column. */
    record Source(TableId table, String column) {}

    /** The inputs that a field's values come from, and whether it has their values unchanged. */
    record Field(Set<Source> from, boolean unchanged) {
        /** The inputs whose values it has. Empty if it is computed. */
        Set<Source> same() {
            return unchanged ? from : Set.of();
        }
    }

    /**
     * A step that brings rows with equal values together.
     *
     * @param step the kind of its node
     * @param sides the inputs that must be equal: those of each side of a join, or the one set of a group or a partition
     * @param others those in the rest of a join's condition, or in a partition's order
     */
    record Comparison(String step, List<Set<Source>> sides, Set<Source> others) {}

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

    List<Field> result() {
        return result;
    }

    Set<Source> read() {
        return read;
    }

    boolean isGrouped() {
        return fields.keySet().stream().anyMatch(node -> node.kind().equals("group-aggregate"));
    }

    List<Comparison> comparisons() {
        return comparisons;
    }

    /** The columns that no expression, key or order looks at. */
    Set<Source> passedOn() {
        Set<Source> passed = new LinkedHashSet<>(read);
        passed.removeAll(used);
        return passed;
    }

    private List<Field> follow(ExecPlan.Node node, List<List<Field>> inputs) {
        JsonNode json = node.json();
        int width = node.output().getFieldCount();
        List<Field> row = new ArrayList<>();
        inputs.forEach(row::addAll);
        Field added = new Field(Set.of(), false);
        switch (node.kind()) {
            case "table-source-scan" -> {
                for (String name : node.output().getFieldNames()) {
                    Source source = new Source(node.table(), name);
                    read.add(source);
                    row.add(new Field(Set.of(source), true));
                }
            }
            case "calc" -> {
                compute(mentioned(json.path("condition"), row));
                return Streams.stream(json.path("projection"))
                        .map(expression -> expression.has("inputIndex")
                                ? row.get(expression.path("inputIndex").asInt())
                                : compute(mentioned(expression, row)))
                        .toList();
            }
            case "correlate" -> {
                List<String> names = node.inputs().get(0).output().getFieldNames();
                added = compute(Stream.concat(
                        mentioned(json.path("functionCall"), row),
                        json.path("functionCall").findValuesAsText("name").stream()
                                .filter(names::contains)
                                .map(name -> row.get(names.indexOf(name)))));
            }
            case "join" ->
                compare(
                        node,
                        List.of(
                                at(json.at("/joinSpec/leftKeys"), inputs.get(0)),
                                at(json.at("/joinSpec/rightKeys"), inputs.get(1))),
                        mentioned(json.at("/joinSpec/nonEquiCondition"), row));
            case "rank" ->
                compare(
                        node,
                        List.of(at(json.at("/partition/fields"), row)),
                        at(json.path("orderBy").findValues("index"), row));
            case "group-aggregate" -> {
                compute(row.stream());
                compare(node, List.of(at(json.path("grouping"), row)), Stream.empty());
                return Stream.concat(
                                at(json.path("grouping"), row),
                                Streams.stream(json.path("aggCalls"))
                                        .map(call -> compute(at(call.path("argList"), row))))
                        .toList();
            }
            case "union" -> {
                return IntStream.range(0, width)
                        .mapToObj(field -> unite(
                                inputs.stream().map(input -> input.get(field)).toList()))
                        .toList();
            }
            default -> {}
        }
        row.addAll(Collections.nCopies(Math.max(0, width - row.size()), added));
        return row.subList(0, width);
    }

    private void compare(ExecPlan.Node node, List<Stream<Field>> sides, Stream<Field> others) {
        comparisons.add(new Comparison(
                node.kind(),
                sides.stream().map(side -> compute(side).from()).toList(),
                compute(others).from()));
    }

    private Field unite(List<Field> branches) {
        if (!branches.stream().allMatch(Field::unchanged)) {
            return compute(branches.stream());
        }
        Set<Source> all = new LinkedHashSet<>();
        branches.forEach(branch -> all.addAll(branch.from()));
        united.add(all);
        return new Field(all, true);
    }

    /** Notes that these fields are worked with, and gives the outcome. */
    private Field compute(Stream<Field> operands) {
        Set<Source> from = new LinkedHashSet<>();
        operands.forEach(operand -> from.addAll(operand.from()));
        used.addAll(from);
        return new Field(from, false);
    }

    private static Stream<Field> mentioned(JsonNode expression, List<Field> row) {
        return at(expression.findValues("inputIndex"), row);
    }

    private static Stream<Field> at(Iterable<JsonNode> indexes, List<Field> row) {
        return Streams.stream(indexes).map(index -> row.get(index.asInt()));
    }
}
