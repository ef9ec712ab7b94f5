package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** Writes expressions in the JSON of a plan, and makes those of a view fail where Flink would give a wrong value. */
final class Calls {
    static final String TEXT = "VARCHAR(2147483647)";

    private Calls() {}

    static void makeStrict(ExecPlan plan) {
        for (ExecPlan.Node node : plan.nodes()) {
            for (String part : List.of("projection", "condition", "functionCall")) {
                if (node.json().has(part)) {
                    RowType input = node.inputs().get(0).output();
                    ((ObjectNode) node.json()).set(part, strict(node.json().path(part), each -> typeOf(each, input)));
                }
            }
        }
    }

    /** Within {@code unnest}, a column of the row is a field without a type. */
    private static String typeOf(JsonNode expression, RowType input) {
        int field = input.getFieldIndex(expression.path("name").asText());
        return expression.has("type") || field < 0
                ? expression.path("type").asText()
                : input.getTypeAt(field).asSerializableString();
    }

    private static JsonNode strict(JsonNode expression, Function<JsonNode, String> types) {
        if (expression.isArray()) {
            ArrayNode all = JsonNodeFactory.instance.arrayNode();
            expression.forEach(each -> all.add(strict(each, types)));
            return all;
        }
        if (!expression.has("operands")) {
            return expression;
        }
        ObjectNode call = expression.deepCopy();
        call.set("operands", strict(expression.path("operands"), types));
        JsonNode guarded = StrictText.guard(call, types.apply(expression.at("/operands/0")));
        return OverflowCheck.guard(guarded, expression, types);
    }

    static JsonNode function(String name, String type, JsonNode... operands) {
        return call(type, operands).put("systemName", name);
    }

    static JsonNode cast(JsonNode operand, String type) {
        return call(type, operand).put("syntax", "SPECIAL").put("internalName", "$CAST$1");
    }

    static JsonNode field(int index, LogicalType type) {
        return node("INPUT_REF", type.asSerializableString()).put("inputIndex", index);
    }

    static JsonNode text(String value) {
        return node("LITERAL", "CHAR(" + value.length() + ") NOT NULL").put("value", value);
    }

    static JsonNode truth(boolean value) {
        return node("LITERAL", "BOOLEAN NOT NULL").put("value", value);
    }

    private static ObjectNode call(String type, JsonNode... operands) {
        ObjectNode call = node("CALL", type);
        call.putArray("operands").addAll(List.of(operands));
        return call;
    }

    private static ObjectNode node(String kind, String type) {
        return JsonNodeFactory.instance.objectNode().put("kind", kind).put("type", type);
    }
}
