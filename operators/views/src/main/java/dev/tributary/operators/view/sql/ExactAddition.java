package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/** Makes an addition or a subtraction fail on a row whose last decimal places the result's type has no room for. */
public final class ExactAddition extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    static final String NAME = "_exact_addition";

    /** A quotient fills all its places and is rounded already, so beyond this many it may be rounded again. */
    private static final int QUOTIENT_PLACES = 12;

    static boolean hasQuotients(ExecPlan plan) {
        return DecimalPlaces.calls(plan).stream().map(ExecPlan::function).anyMatch("/"::equals)
                || plan.nodes().stream()
                        .flatMap(node -> node.json().path("aggCalls").findParents("argList").stream())
                        .map(ExecPlan::function)
                        .anyMatch("AVG"::equals);
    }

    /** Wraps a call in the check if it can round. Its {@code original} has no checks inside. */
    static JsonNode guard(JsonNode call, JsonNode original, boolean quotients) {
        if (!DecimalPlaces.isSum(original)
                || DecimalPlaces.lost(original) <= 0
                || (quotients && DecimalPlaces.scale(original) >= QUOTIENT_PLACES)) {
            return call;
        }
        return Calls.function(
                NAME,
                original.path("type").asText(),
                call,
                original.at("/operands/0"),
                original.at("/operands/1"),
                Calls.truth(ExecPlan.function(original).equals("+")));
    }

    /** Gives the result back if it is exact. */
    public @Nullable Object eval(@Nullable Object result, @Nullable Object left, @Nullable Object right, Boolean adds) {
        if (result instanceof BigDecimal rounded && left != null && right != null) {
            BigDecimal second = new BigDecimal(right.toString());
            if (new BigDecimal(left.toString())
                            .add(adds ? second : second.negate())
                            .compareTo(rounded)
                    != 0) {
                throw new ArithmeticException("A sum or a difference needs more than its type's " + rounded.scale()
                        + " decimal places. Cast both numbers to a decimal of fewer than 38 digits.");
            }
        }
        return result;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .outputTypeStrategy(TypeStrategies.argument(0))
                .build();
    }
}
