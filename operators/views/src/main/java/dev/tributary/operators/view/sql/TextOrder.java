package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses to order values that a view sees as text, where their type has another order: 10 days would come before 9. */
final class TextOrder {
    private static final Pattern SORTS_AS_TEXT =
            Pattern.compile("uuid|bytea|(time|bit|bit varying)(\\(\\d+\\))?( without time zone)?");
    private static final Set<String> ORDERING = Set.of("<", "<=", ">", ">=", "GREATEST", "LEAST", "MIN", "MAX");
    private static final Set<String> CHOICES = Set.of("CASE", "COALESCE", "IFNULL", "IF", "NULLIF", "CAST");

    private TextOrder() {}

    static void check(ExecPlan plan, ViewSchemas schemas) throws BadView {
        // For each field of a node, a column without the order of text whose values it may have.
        IdentityHashMap<ExecPlan.Node, List<Optional<InputColumn>>> fields = new IdentityHashMap<>();
        for (ExecPlan.Node node : plan.nodes()) {
            List<Optional<InputColumn>> row = node.inputs().stream()
                    .flatMap(input -> fields.getOrDefault(input, List.of()).stream())
                    .toList();
            Optional<InputColumn> column = first(ordered(node.json(), row));
            if (column.isPresent()) {
                String name = column.get().name();
                throw BadView.ofCall(
                        name,
                        "It orders values of " + name + ", whose type "
                                + column.get().type().sql()
                                + " a view sees as text, which has another order. Work out a number to order by, or do"
                                + " this in a query on the warehouse. For the order of the text, write concat(" + name
                                + ", '').");
            }
            List<Optional<InputColumn>> output =
                    new ArrayList<>(output(node, row, schemas).toList());
            int width = node.output().getFieldCount();
            output.addAll(Collections.nCopies(width, Optional.empty()));
            fields.put(node, output.subList(0, width));
        }
    }

    private static Stream<Optional<InputColumn>> ordered(JsonNode node, List<Optional<InputColumn>> row) {
        Stream<JsonNode> indexes = Stream.concat(
                node.path("orderBy").findValues("index").stream(),
                Streams.stream(node.path("aggCalls")).filter(TextOrder::orders).map(call -> call.at("/argList/0")));
        return Stream.concat(
                indexes.map(index -> row.get(index.asInt())),
                PlanChecks.calls(node).stream()
                        .filter(TextOrder::orders)
                        .flatMap(call -> Streams.stream(call.path("operands")))
                        .map(operand -> valueOf(operand, row)));
    }

    /** Flink makes ranges of both {@code between} and {@code in}. Those of a list have each value as two bounds. */
    private static boolean orders(JsonNode call) {
        List<String> bounds = call.at("/operands/1/sarg/ranges").findValuesAsText("value");
        return ORDERING.contains(ExecPlan.function(call))
                || bounds.stream().anyMatch(bound -> Collections.frequency(bounds, bound) == 1);
    }

    private static Stream<Optional<InputColumn>> output(
            ExecPlan.Node node, List<Optional<InputColumn>> row, ViewSchemas schemas) {
        int width = node.output().getFieldCount();
        return switch (node.kind()) {
            case "table-source-scan" ->
                node.output().getFieldNames().stream()
                        .map(name -> Optional.of(schemas.input(new ColumnFlow.Source(node.table(), name)))
                                .filter(column -> column.type().kind() == Kind.OTHER
                                        && !SORTS_AS_TEXT
                                                .matcher(column.type().sql())
                                                .matches()));
            case "calc" -> Streams.stream(node.json().path("projection")).map(each -> valueOf(each, row));
            case "group-aggregate" ->
                Streams.stream(node.json().path("grouping")).map(index -> row.get(index.asInt()));
            case "union" ->
                IntStream.range(0, width)
                        .mapToObj(field ->
                                first(IntStream.range(0, node.inputs().size())
                                        .mapToObj(input -> row.get(input * width + field))));
            default -> row.stream();
        };
    }

    private static Optional<InputColumn> valueOf(JsonNode expression, List<Optional<InputColumn>> row) {
        if (expression.has("inputIndex")) {
            int index = expression.path("inputIndex").asInt();
            // The condition of an unnest can name the fields that it adds.
            return index < row.size() ? row.get(index) : Optional.empty();
        }
        return CHOICES.contains(ExecPlan.function(expression))
                        && expression.path("type").asText().contains("CHAR")
                ? first(Streams.stream(expression.path("operands")).map(operand -> valueOf(operand, row)))
                : Optional.empty();
    }

    private static Optional<InputColumn> first(Stream<Optional<InputColumn>> columns) {
        return columns.flatMap(Optional::stream).findFirst();
    }
}
