package dev.tributary.operators.view.sql;

import dev.tributary.operators.unit.UnitConverter;
import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** {@link UnitConverter} as a function of Flink SQL. The value may be a number or text. */
@FunctionHint(output = @DataTypeHint("DECIMAL(38, 18)"))
public final class ConvertUnit extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    /** Flink would turn a result with more into NULL. */
    private static final int WHOLE_DIGITS = 20;

    public @Nullable BigDecimal eval(
            @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object value,
            @Nullable String from,
            @Nullable String to) {
        return eval(value, from, to, null);
    }

    public @Nullable BigDecimal eval(
            @DataTypeHint(inputGroup = InputGroup.ANY) @Nullable Object value,
            @Nullable String from,
            @Nullable String to,
            @Nullable String analyte) {
        BigDecimal converted = UnitConverter.convert(value == null ? null : value.toString(), from, to, analyte);
        if (converted != null && converted.precision() - converted.scale() > WHOLE_DIGITS) {
            throw new ArithmeticException("The converted value is too large.");
        }
        return converted;
    }
}
