package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import java.math.BigDecimal;
import java.util.Set;
import java.util.function.Function;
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

    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "ABS", "CAST");
    private static final Pattern EXACT = Pattern.compile("(TINYINT|SMALLINT|INT|BIGINT|DECIMAL\\(.*\\))( NOT NULL)?");
    private static final Pattern NUMBER = Pattern.compile(EXACT + "|(FLOAT|DOUBLE).*");
    private static final Pattern READS_AS_DOUBLE = Pattern.compile(NUMBER + "|(CHAR|VARCHAR).*");
    /** Far above the error of a double, and far below that of an overflow. */
    private static final double TOLERANCE = 1e-9;
    /** Two large integers that nearly cancel leave a double off by up to this much. */
    private static final double CANCELLATION = 4096;

    /** Wraps a call in the check if it can overflow. The estimate is made of its {@code original}, which has no checks inside. */
    static JsonNode guard(JsonNode call, JsonNode original, Function<JsonNode, String> types) {
        String type = original.path("type").asText();
        JsonNode first = original.at("/operands/0");
        if (ExecPlan.function(original).equals("TRY_CAST")) {
            boolean narrows = EXACT.matcher(type).matches()
                    && NUMBER.matcher(types.apply(first)).matches();
            return narrows ? of(call, Calls.cast(call.at("/operands/0"), "DOUBLE"), true) : call;
        }
        boolean numbers = Streams.stream(original.path("operands"))
                .allMatch(
                        operand -> READS_AS_DOUBLE.matcher(types.apply(operand)).matches());
        if (!numbers
                || !ARITHMETIC.contains(ExecPlan.function(original))
                || !EXACT.matcher(type).matches()) {
            return call;
        }
        ObjectNode estimate = original.deepCopy();
        ArrayNode operands = estimate.put("type", "DOUBLE").putArray("operands");
        original.path("operands").forEach(operand -> operands.add(Calls.cast(operand, "DOUBLE")));
        return of(call, estimate, false);
    }

    /** With {@code orNull}, an overflow gives NULL and is no failure. */
    static JsonNode of(JsonNode result, JsonNode estimate, boolean orNull) {
        return Calls.function(NAME, result.path("type").asText(), result, estimate, Calls.truth(orNull));
    }

    /** Gives the result back if it is near the estimate. */
    public @Nullable Object eval(@Nullable Object result, @Nullable Double estimate, Boolean orNull) {
        if (estimate != null && !(result instanceof Number number && isNear(number, estimate))) {
            if (orNull) {
                return null;
            }
            throw new ArithmeticException("A number is out of its type's range.");
        }
        return result;
    }

    private static boolean isNear(Number result, double estimate) {
        if (result instanceof Integer && (estimate >= Integer.MAX_VALUE + 1.0 || estimate <= Integer.MIN_VALUE - 1.0)) {
            // A cast of a double stops at the end of the range, which can be near.
            return false;
        }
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
