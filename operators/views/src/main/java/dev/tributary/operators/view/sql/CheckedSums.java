package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Sends a group whose sum overflows to quarantine. An aggregate must not fail, so it gives each sum twice, exactly and in
 * floating point, and a step behind it compares the two.
 */
final class CheckedSums {
    static final Map<String, ExactSum.Kind> FUNCTIONS =
            Map.of("SUM", ExactSum.Kind.SUM, "$SUM0", ExactSum.Kind.SUM0, "AVG", ExactSum.Kind.AVG);

    private CheckedSums() {}

    static void addTo(ExecPlan plan) {
        for (ExecPlan.Node node : plan.nodes()) {
            if (node.kind().equals("group-aggregate")) {
                check(plan, node);
            }
        }
    }

    private static void check(ExecPlan plan, ExecPlan.Node node) {
        ObjectNode json = (ObjectNode) node.json();
        RowType result = node.output();
        List<RowType.RowField> fields = new ArrayList<>(result.getFields());
        List<JsonNode> projection = new ArrayList<>();
        fields.forEach(field -> projection.add(Calls.field(projection.size(), field.getType())));
        ArrayNode calls = json.withArrayProperty("aggCalls");
        ArrayNode retractions = json.withArrayProperty("aggCallNeedRetractions");
        int groups = json.path("grouping").size();
        for (int place = groups; place < result.getFieldCount(); place++) {
            ObjectNode call = (ObjectNode) calls.get(place - groups);
            ExactSum.Kind kind = FUNCTIONS.get(ExecPlan.function(call));
            if (kind == null) {
                continue;
            }
            RowType.RowField sum = new RowType.RowField(
                    fields.get(place).getName(), result.getTypeAt(place).copy(true));
            RowType.RowField estimate = new RowType.RowField(sum.getName() + " (estimate)", new DoubleType());
            String type = sum.getType().asSerializableString();
            call.remove(List.of("internalName", "syntax", "sqlKind"));
            call.put("systemName", new ExactSum(kind, false).name()).put("type", type);
            calls.add(call.deepCopy()
                    .put("systemName", new ExactSum(kind, true).name())
                    .put("name", estimate.getName())
                    .put("type", "DOUBLE"));
            retractions.add(retractions.get(place - groups));
            projection.set(
                    place,
                    OverflowCheck.of(
                            Calls.field(place, sum.getType()), Calls.field(fields.size(), estimate.getType()), false));
            fields.set(place, sum);
            fields.add(estimate);
        }
        if (fields.size() > result.getFieldCount()) {
            plan.addCalcAfter(node, projection);
            json.put("outputType", new RowType(fields).asSerializableString());
        }
    }
}
