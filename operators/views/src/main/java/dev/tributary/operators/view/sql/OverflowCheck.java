package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/**
 * Makes an overflow a failure. Flink wraps an integer round and turns a decimal into NULL, so each result that can overflow is
 * compared with the same calculation in floating point.
 */
public final class OverflowCheck extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    static final String NAME = "_without_overflow";

    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "CAST");
    private static final Pattern EXACT = Pattern.compile("(TINYINT|SMALLINT|INT|BIGINT|DECIMAL\\(.*\\))( NOT NULL)?");
    private static final Pattern READS_AS_DOUBLE = Pattern.compile(EXACT + "|(FLOAT|DOUBLE|CHAR|VARCHAR).*");
    /** Far above the error of a double, and far below that of an overflow. */
    private static final double TOLERANCE = 1e-9;
    /** Two large integers that nearly cancel leave a double off by up to this much. */
    private static final double CANCELLATION = 4096;

    /** Adds the check to the expressions of a plan's calculations. */
    static void addTo(ExecPlan plan) {
        for (ExecPlan.Node node : plan.nodes()) {
            if (node.kind().equals("calc")) {
                ObjectNode json = (ObjectNode) node.json();
                json.set("projection", checked(json.path("projection")));
                json.set("condition", checked(json.path("condition")));
            }
        }
    }

    private static JsonNode checked(JsonNode expression) {
        if (expression.isArray()) {
            ArrayNode all = JsonNodeFactory.instance.arrayNode();
            expression.forEach(each -> all.add(checked(each)));
            return all;
        }
        if (!expression.has("operands")) {
            return expression;
        }
        ObjectNode call = expression.deepCopy();
        call.set("operands", checked(expression.path("operands")));
        if (!canOverflow(expression)) {
            return call;
        }
        ObjectNode check = call(expression.path("type").asText()).put("systemName", NAME);
        check.putArray("operands").add(call).add(inFloatingPoint(expression));
        return check;
    }

    private static boolean canOverflow(JsonNode call) {
        boolean numbers = true;
        for (JsonNode operand : call.path("operands")) {
            numbers &= READS_AS_DOUBLE.matcher(operand.path("type").asText()).matches();
        }
        return numbers
                && ARITHMETIC.contains(ExecPlan.function(call))
                && EXACT.matcher(call.path("type").asText()).matches();
    }

    private static JsonNode inFloatingPoint(JsonNode call) {
        ObjectNode copy = call.deepCopy();
        ArrayNode operands = copy.put("type", "DOUBLE").putArray("operands");
        for (JsonNode operand : call.path("operands")) {
            ObjectNode cast = call("DOUBLE").put("syntax", "SPECIAL").put("internalName", "$CAST$1");
            cast.putArray("operands").add(operand);
            operands.add(cast);
        }
        return copy;
    }

    private static ObjectNode call(String type) {
        return JsonNodeFactory.instance.objectNode().put("kind", "CALL").put("type", type);
    }

    /** Gives the result back if it is near the estimate. */
    public @Nullable Object eval(@Nullable Object result, @Nullable Double estimate) {
        if (estimate != null && !(result instanceof Number number && isNear(number, estimate))) {
            throw new ArithmeticException("A number is out of its type's range.");
        }
        return result;
    }

    private static boolean isNear(Number result, double estimate) {
        double slack = result instanceof Long ? CANCELLATION : 1;
        return result instanceof BigDecimal
                || Math.abs(result.doubleValue() - estimate) <= slack + TOLERANCE * Math.abs(result.doubleValue());
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .outputTypeStrategy(TypeStrategies.argument(0))
                .build();
    }
}
