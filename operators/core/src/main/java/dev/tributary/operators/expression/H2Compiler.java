package dev.tributary.operators.expression;

import dev.tributary.operators.unit.UnconvertibleValue;
import dev.tributary.operators.unit.UnitConverter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.h2.api.ErrorCode;
import org.h2.command.Parser;
import org.h2.engine.ConnectionInfo;
import org.h2.engine.SessionLocal;
import org.h2.expression.BinaryOperation;
import org.h2.expression.Expression;
import org.h2.expression.IntervalOperation;
import org.h2.expression.SearchedCase;
import org.h2.expression.condition.Comparison;
import org.h2.expression.function.CoalesceFunction;
import org.h2.expression.function.MathFunction;
import org.h2.message.DbException;
import org.h2.table.ColumnResolver;
import org.h2.value.DataType;
import org.h2.value.Value;

/** H2's compiler. It has a session for each time zone, on an empty database in memory, which opens when an expression needs it. */
final class H2Compiler {
    private static final Map<ZoneId, SessionLocal> SESSIONS = new HashMap<>();

    private H2Compiler() {}

    /** Evaluation only reads a session's settings, so threads can share it. */
    static synchronized SessionLocal session(ZoneId zone) {
        return SESSIONS.computeIfAbsent(zone, unused -> {
            SessionLocal session = org.h2.engine.Engine.createSession(
                    new ConnectionInfo("jdbc:h2:mem:;MODE=PostgreSQL;DB_CLOSE_ON_EXIT=FALSE", null, "", ""));
            session.setTimeZone(new PostgresZone(zone));
            return session;
        });
    }

    static synchronized Expression compile(String sql, ColumnResolver columns, SessionLocal session)
            throws BadExpression {
        try {
            if (sql.contains(UnitConverter.FUNCTION)) {
                session.prepareLocal("CREATE ALIAS IF NOT EXISTS " + UnitConverter.FUNCTION + " DETERMINISTIC FOR '"
                                + UnitConverter.class.getName() + ".convert'")
                        .executeUpdate(null);
            }
            Expression parsed = new Parser(session).parseExpression(sql);
            parsed.mapColumns(columns, 0, Expression.MAP_INITIAL);
            Expression typed = InSessionZone.throughout(parsed).optimize(session);
            check(typed);
            return typed;
        } catch (DbException e) {
            throw explained(e);
        }
    }

    static BadExpression explained(DbException failure) {
        UnconvertibleValue refused = ExceptionUtils.throwableOfType(failure, UnconvertibleValue.class);
        if (refused != null) {
            return new BadExpression(String.valueOf(refused.getMessage()));
        }
        if (failure.getErrorCode() == ErrorCode.METHOD_NOT_FOUND_1) {
            return new BadExpression("Write convert_unit(value, from, to) or convert_unit(value, from, to, analyte).");
        }
        String message = String.valueOf(failure.getMessage())
                .replaceFirst("(?s)(; SQL statement:.*| \\[\\w+-\\d+])$", "")
                .replace("* \"\"" + SanitizedExpression.ONE + "\"\" ", "")
                .replace("\"\"", "");
        boolean movesADate = message.matches(".*\"(BIGINT \\+ DATE|DATE - BIGINT)\"");
        return new BadExpression(
                movesADate
                        ? "To move a date by a column's days, write dateadd(day, days, date)."
                        : StringUtils.abbreviate(message, 200) + ".");
    }

    /** Refuses what H2 would convert unasked, at the cost of digits or of every row. */
    private static void check(Expression expression) throws BadExpression {
        List<Integer> types = new ArrayList<>();
        boolean text = false;
        for (int i = 0; i < expression.getSubexpressionCount(); i++) {
            Expression operand = expression.getSubexpression(i);
            check(operand);
            types.add(operand.getType().getValueType());
            text |= DataType.isCharacterStringType(types.get(i)) && !operand.isConstant();
        }
        boolean mixed = types.stream().anyMatch(DataType::isNumericType)
                && (expression instanceof Comparison
                        || expression instanceof CoalesceFunction
                        || expression instanceof SearchedCase);
        if (expression instanceof IntervalOperation
                && expression.getType().getValueType() == Value.DATE
                && !Collections.disjoint(
                        types, List.of(Value.INTERVAL_HOUR, Value.INTERVAL_MINUTE, Value.INTERVAL_SECOND))) {
            throw new BadExpression("A date has no time of day to move. Cast it to timestamp first.");
        }
        if (text && (expression instanceof BinaryOperation || expression instanceof MathFunction || mixed)) {
            throw new BadExpression("It uses text as a number. Pin the column's type, or write cast(… as numeric).");
        }
        if (expression instanceof MathFunction function
                && function.getName().equals("MOD")
                && types.get(0) > Value.BIGINT
                && types.get(1) <= Value.BIGINT) {
            throw new BadExpression("The remainder of a decimal needs a decimal divisor, such as 2.0.");
        }
    }
}
