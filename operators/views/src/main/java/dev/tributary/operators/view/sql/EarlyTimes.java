package dev.tributary.operators.view.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.math.IntMath;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/**
 * Makes the parts of a time before 1970 right. Flink divides its negative milliseconds towards zero, so it is handed only times
 * that divide evenly or are positive: a midnight, or the time of day on 1 January 1970. It never fails, so a join can use it.
 */
public final class EarlyTimes extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    static final String NAME = "_part_of_time";

    private static final String DAY_START = "start";
    private static final String DAY_END = "end";
    private static final String CLOCK = "clock";
    private static final String LOCAL = "TIMESTAMP(9)";
    private static final int NANO_DIGITS = 9;
    private static final Set<String> CLOCK_UNITS =
            Set.of("HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND", "NANOSECOND");
    private static final Pattern COARSE = Pattern.compile("TIMESTAMP(?:_LTZ)?\\(([012])\\).*");

    /** The call, with an operand that Flink gets right. */
    static JsonNode guard(ObjectNode call, Function<JsonNode, String> types) {
        ArrayNode operands = call.withArrayProperty("operands");
        String function = ExecPlan.function(call);
        return switch (function) {
            case "CAST", "TRY_CAST" -> cast(call, types.apply(operands.path(0)));
            case "EXTRACT" -> extract(call, types.apply(operands.path(1)));
            case "FLOOR", "CEIL" ->
                round(call, types.apply(operands.path(0)), function.equals("FLOOR") ? DAY_START : DAY_END);
            default -> call;
        };
    }

    private static JsonNode cast(ObjectNode call, String from) {
        if (!from.startsWith("TIMESTAMP")) {
            return call;
        }
        ArrayNode operands = call.withArrayProperty("operands");
        String to = call.path("type").asText();
        Matcher coarse = COARSE.matcher(to);
        if (coarse.matches()) {
            operands.set(0, Calls.function(NAME, from, operands.get(0), Calls.text(coarse.group(1))));
        } else if (to.matches("(DATE|TIME)\\b.*")) {
            operands.set(0, part(operands.get(0), from, to.startsWith("DATE") ? DAY_START : CLOCK));
        }
        return call;
    }

    private static JsonNode extract(ObjectNode call, String from) {
        ArrayNode operands = call.withArrayProperty("operands");
        String unit = operands.path(0).path("value").asText();
        boolean clock = CLOCK_UNITS.contains(unit);
        if (from.startsWith("TIMESTAMP") ? !unit.equals("EPOCH") : from.startsWith("DATE") && clock) {
            operands.set(1, part(operands.get(1), from, clock ? CLOCK : DAY_START));
        }
        return call;
    }

    private static JsonNode round(ObjectNode call, String from, String midnight) {
        ArrayNode operands = call.withArrayProperty("operands");
        if (!from.startsWith("TIMESTAMP")
                || CLOCK_UNITS.contains(operands.path(1).path("value").asText())) {
            return call;
        }
        String type = call.path("type").asText();
        operands.set(0, part(operands.get(0), from, midnight));
        return Calls.cast(call.put("type", local(from)), type);
    }

    private static JsonNode part(JsonNode time, String type, String part) {
        return Calls.function(NAME, local(type), Calls.cast(time, local(type)), Calls.text(part));
    }

    private static String local(String like) {
        return like.endsWith(" NOT NULL") ? LOCAL + " NOT NULL" : LOCAL;
    }

    /** {@code part} names one of the three, or is how many decimals of the second to keep. */
    public @Nullable Object eval(@Nullable Object time, String part) {
        if (time == null) {
            return null;
        }
        return switch (part) {
            case DAY_START -> ((LocalDateTime) time).truncatedTo(ChronoUnit.DAYS);
            case DAY_END -> ((LocalDateTime) time).minusNanos(1).plusDays(1).truncatedTo(ChronoUnit.DAYS);
            case CLOCK -> ((LocalDateTime) time).with(LocalDate.EPOCH);
            default -> {
                Temporal exact = (Temporal) time;
                int step = IntMath.pow(10, NANO_DIGITS - Integer.parseInt(part));
                yield exact.minus(exact.get(ChronoField.NANO_OF_SECOND) % step, ChronoUnit.NANOS);
            }
        };
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .outputTypeStrategy(TypeStrategies.argument(0))
                .build();
    }
}
