package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import dev.tributary.state.change.TableId;
import dev.tributary.state.serializer.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** The JSON of Flink's compiled plan for one view. */
final class ExecPlan {
    private final JsonNode root;
    private final Map<Integer, Node> nodes = new LinkedHashMap<>();

    /** One step of the plan. Its kind is Flink's name for it, such as {@code calc} or {@code group-aggregate}. */
    record Node(String kind, JsonNode json, List<Node> inputs) {
        RowType output() {
            return (RowType) type(json.path("outputType"));
        }

        boolean isScan() {
            return kind.equals("table-source-scan");
        }

        /** The table of a scan. */
        TableId table() {
            return TableId.parse(json.at("/scanTableSource/table/resolvedTable/options/table")
                    .asText());
        }
    }

    /** Flink lists a node after its inputs, and the edges into it in the order of those. */
    ExecPlan(String json) {
        root = Json.read(json, JsonNode.class);
        ListMultimap<Integer, Integer> inputs = ArrayListMultimap.create();
        root.path("edges")
                .forEach(edge -> inputs.put(
                        edge.path("target").asInt(), edge.path("source").asInt()));
        for (JsonNode node : root.path("nodes")) {
            int id = node.path("id").asInt();
            String kind = node.path("type").asText().replaceAll("^stream-exec-|_\\d+$", "");
            nodes.put(
                    id,
                    new Node(kind, node, inputs.get(id).stream().map(nodes::get).toList()));
        }
    }

    /** Each after its inputs, so the sink is the last. */
    List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    /** Has {@code row_number} order equal rows by their other columns. Flink would take whichever came first. */
    void breakTies() {
        for (Node node : nodes.values()) {
            if (node.kind().equals("rank")) {
                ArrayNode order = (ArrayNode) node.json().at("/orderBy/fields");
                List<String> ordered = order.findValuesAsText("index");
                RowType row = node.inputs().get(0).output();
                for (int i = 0; i < row.getFieldCount(); i++) {
                    if (!ordered.contains(String.valueOf(i)) && row.getTypeAt(i).is(LogicalTypeFamily.PREDEFINED)) {
                        order.addObject()
                                .put("index", i)
                                .put("isAscending", true)
                                .put("nullIsLast", true);
                    }
                }
            }
        }
    }

    /** All that decides the operators and their state. It leaves out the columns that the view does not read. */
    String essence() {
        Map<JsonNode, Integer> numbers = new HashMap<>();
        List<String> steps = new ArrayList<>(List.of(root.path("flinkVersion").asText()));
        for (Node node : nodes.values()) {
            numbers.put(node.json(), numbers.size());
            ObjectNode step = node.json().deepCopy();
            step.remove(List.of("id", "description", "scanTableSource", "dynamicTableSink"));
            steps.add(step
                    + (node.isScan()
                            ? node.table().toString()
                            : node.inputs().stream()
                                    .map(input -> String.valueOf(numbers.get(input.json())))
                                    .collect(Collectors.joining(","))));
        }
        return String.join("\n", steps);
    }

    /** Puts a projection with the node's present type behind it. Only the JSON has it, so {@link #nodes} does not. */
    void addCalcAfter(Node node, List<JsonNode> projection) {
        ArrayNode steps = (ArrayNode) root.path("nodes");
        ArrayNode edges = (ArrayNode) root.path("edges");
        int before = node.json().path("id").asInt();
        int id = Streams.stream(steps)
                        .mapToInt(step -> step.path("id").asInt())
                        .max()
                        .orElseThrow()
                + 1;
        ObjectNode calc = steps.insertObject(Iterables.indexOf(steps, node.json()::equals) + 1)
                .put("id", id)
                .put("type", "stream-exec-calc_1")
                .put("description", "Calc")
                .putNull("condition");
        calc.putArray("projection").addAll(projection);
        calc.set("outputType", node.json().path("outputType"));
        calc.set("inputProperties", node.json().path("inputProperties"));
        for (JsonNode edge : edges) {
            if (edge.path("source").asInt() == before) {
                ((ObjectNode) edge).put("source", id);
            }
        }
        edges.add(((ObjectNode) edges.get(0)).deepCopy().put("source", before).put("target", id));
    }

    static LogicalType type(JsonNode name) {
        return LogicalTypeParser.parse(name.asText(), ExecPlan.class.getClassLoader());
    }

    String json() {
        return root.toString();
    }

    /** The name of the function or operator of a call, in capitals. */
    static String function(JsonNode call) {
        String name = call.has("internalName")
                ? call.path("internalName").asText().replaceAll("^\\$|\\$\\d+$", "")
                : call.path("systemName").asText(call.path("sqlKind").asText());
        return name.toUpperCase(Locale.ROOT);
    }
}
