package dev.tributary.operators.filter;

import dev.tributary.operators.expression.BadExpression;
import dev.tributary.operators.expression.Formula;
import dev.tributary.operators.expression.Proposition;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Field;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table's condition, compiled for one of its schemas. It alone decides on a row, whether a scan or a log has sent it. */
final class RowTest {
    private static final Logger LOG = LoggerFactory.getLogger(RowTest.class);

    /** Beyond every date that a source can hold. */
    private static final Map<String, String> INFINITIES =
            Map.of("infinity", "6000000-01-01", "-infinity", "-6000000-01-01");

    private final TableId table;
    private final List<SourceColumn> tested = new ArrayList<>();
    private final ColumnReader reader;
    private final Formula formula;
    private boolean warned;

    /** With {@code growing}, a column that the schema lacks is NULL. */
    RowTest(String condition, SourceSchema schema, ZoneId zone, boolean growing) throws BadExpression {
        Map<String, Field> fields = new HashMap<>();
        for (String name : Formula.columnsOf(condition)) {
            Optional<SourceColumn> column = find(schema.columns(), name);
            if (column.isPresent()) {
                fields.put(name, new Field(tested.size(), column.get().type()));
                tested.add(column.get());
            } else if (growing) {
                fields.put(name, new Field(-1, ColumnType.UNKNOWN));
            }
        }
        Predicate<String> isNumber = name ->
                fields.containsKey(name) && fields.get(name).type().kind().isNumeric();
        this.formula = Formula.condition(Proposition.parse(condition).text(isNumber), fields, zone);
        this.reader = new ColumnReader(schema, tested);
        this.table = schema.table();
    }

    /** The column of that name, or else the only one that differs from it in case alone. */
    static Optional<SourceColumn> find(List<SourceColumn> columns, String name) {
        List<SourceColumn> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .toList();
        return alike.stream()
                .filter(column -> alike.size() == 1 || column.name().equals(name))
                .findFirst();
    }

    boolean lacksValues(Cells row) {
        return reader.lacksAny(row);
    }

    /** A row for which the condition has no value does not pass. */
    boolean passes(Cells row, boolean sampled) {
        List<@Nullable String> values = reader.read(row, sampled);
        if (values == null) {
            return !sampled && undecided();
        }
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            if (value != null && tested.get(i).type().kind().isTemporal()) {
                values.set(i, INFINITIES.getOrDefault(value, value));
            }
        }
        try {
            return "t".equals(formula.evaluate(values));
        } catch (BadExpression e) {
            return undecided();
        }
    }

    /** The reason is not logged, since it may quote a value. */
    private boolean undecided() {
        if (!warned) {
            warned = true;
            LOG.warn(
                    "\"where\" cannot be worked out for some rows of {}, as for NaN or an impossible date. They stay out.",
                    table);
        }
        return false;
    }
}
