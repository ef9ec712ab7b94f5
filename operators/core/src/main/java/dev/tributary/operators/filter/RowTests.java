package dev.tributary.operators.filter;

import dev.tributary.operators.expression.BadExpression;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.value.Cells;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The {@link RowTest} of each schema of one source. A table without a condition has none, and all its rows pass. */
final class RowTests {
    private final SourceFilter where;
    private final Map<Long, Optional<RowTest>> tests = new HashMap<>();

    RowTests(SourceFilter where) {
        this.where = where;
    }

    boolean passes(SourceSchema schema, Cells row, boolean sampled) {
        return of(schema).map(test -> test.passes(row, sampled)).orElse(true);
    }

    boolean lacksValues(SourceSchema schema, Cells row) {
        return of(schema).map(test -> test.lacksValues(row)).orElse(false);
    }

    /** It refuses a schema that the condition does not fit. */
    Optional<RowTest> of(SourceSchema schema) {
        return tests.computeIfAbsent(
                schema.id(),
                id -> where.of(schema.table()).map(table -> {
                    try {
                        return new RowTest(table.keep(), schema, ZoneId.of(where.zone()), where.growing());
                    } catch (BadExpression e) {
                        throw new Refusal("Cannot load " + schema.table() + ": its \"where\" (" + table.place()
                                + ") does not fit it. " + e.why()
                                + e.unknownColumn()
                                        .map(name -> DidYouMean.didYouMean(name, schema.columnNames()))
                                        .orElse(""));
                    }
                }));
    }
}
