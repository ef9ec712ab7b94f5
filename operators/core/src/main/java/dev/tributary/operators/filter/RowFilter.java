package dev.tributary.operators.filter;

import dev.tributary.state.change.TableId;
import java.time.ZoneId;
import dev.tributary.state.change.SourceSchema;
import java.util.List;
import java.util.Map;
import java.util.HashMap;
import java.util.LinkedHashMap;
import dev.tributary.operators.expression.BadExpression;
import dev.tributary.state.change.Change;
import org.jspecify.annotations.Nullable;
import dev.tributary.operators.mask.Masker;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.state.Refusal;
/**
 * Puts the changes of one source through its {@code where}, in their order and ahead of its masks. Of a row that fails,
 * only the key goes on, in a delete that purges whatever the job has under it.
 */
public final class RowFilter {
    static final String WITHHELD = "(withheld, as the table has a \"where\")";
    private static final String RULE = "where";

    private final SourceFilter filter;
    private final Map<Long, SourceSchema> known = new LinkedHashMap<>();
    private final Map<Long, RowTest> tests = new HashMap<>();
    private final Map<TableId, Boolean> filtered = new HashMap<>();
    private List<SourceSchema> schemas = List.of();

    /** Goes on from an earlier filter's {@link #schemas}, as a restored feed sends rows without announcing theirs again. */
    public RowFilter(SourceFilter filter, List<SourceSchema> earlier) {
        this.filter = filter;
        earlier.stream().filter(schema -> covers(schema.table())).forEach(this::learn);
    }

    /** The filtered tables' schemas. They hold no value. */
    public List<SourceSchema> schemas() {
        return schemas;
    }

    /**
     * The change as it goes on, or null if nothing does. It refuses a schema that the condition does not fit.
     *
     * @param scanned whether the change is a scan's, whose end removes the rows that it has not sent
     */
    public @Nullable Change apply(Change change, boolean scanned) {
        if (filter.isEmpty()) {
            return change;
        }
        if (change instanceof Change.Upsert row && covers(row.table())) {
            return apply(row, scanned);
        }
        if (change instanceof Change.Schema announced && covers(announced.schema().table())) {
            return sample(announced);
        }
        if (change instanceof Change.Rejected bad && covers(bad.table())) {
            // Nobody can say whether it would have passed.
            return new Change.Rejected(
                    bad.table(), bad.scope(), bad.key(), WITHHELD, bad.rule(), Masker.discreet(bad.reason()), bad.origin());
        }
        // A query does not tell a row that now fails from one that has been deleted.
        return change instanceof Change.ScanEnd end && covers(end.table())
                ? new Change.ScanEnd(end.table(), end.scope(), end.origin(), true)
                : change;
    }

    private @Nullable Change apply(Change.Upsert row, boolean scanned) {
        SourceSchema schema = known.get(row.row().schemaId());
        if (schema == null) {
            // The table has only just got its condition, and the scan that follows brings the row.
            return null;
        }
        RowTest test = test(schema);
        if (test.lacksValues(row.row().cells())) {
            String reason = "The source left out, as unchanged, a large value that \"where\" needs.";
            return new Change.Rejected(row.table(), row.scope(), row.key(), WITHHELD, RULE, reason, row.origin());
        }
        if (test.passes(row.row().cells(), false)) {
            return row;
        }
        // A row without a key is known by its values, so no row that passes has its key.
        return row.key().repeatable() || (scanned && row.scope().equals(Change.WHOLE_TABLE))
                ? null
                : new Change.Delete(row.table(), row.key(), row.origin(), true, row.scope());
    }

    /** Whether a row from a log may pass, and the job may lack the earlier image that would fill in what the log left out. */
    public boolean needsAllValues(Change.Upsert row) {
        SourceSchema schema = known.get(row.row().schemaId());
        return schema != null
                && (test(schema).lacksValues(row.row().cells()) || test(schema).passes(row.row().cells(), false));
    }

    public Change.Schema sample(Change.Schema announced) {
        SourceSchema schema = announced.schema();
        if (!covers(schema.table())) {
            return announced;
        }
        RowTest test = test(schema);
        learn(schema);
        return new Change.Schema(schema, announced.sample().stream().filter(row -> test.passes(row, true)).toList());
    }

    private boolean covers(TableId table) {
        return filtered.computeIfAbsent(table, unused -> filter.of(table).isPresent());
    }

    private void learn(SourceSchema schema) {
        if (known.putIfAbsent(schema.id(), schema) == null) {
            schemas = List.copyOf(known.values());
        }
    }

    private RowTest test(SourceSchema schema) {
        return tests.computeIfAbsent(schema.id(), id -> {
            TableFilter table = filter.of(schema.table()).orElseThrow();
            try {
                return new RowTest(table.keep(), schema, ZoneId.of(filter.zone()), filter.growing());
            } catch (BadExpression e) {
                throw new Refusal("Cannot load " + schema.table() + ": its \"where\" (" + table.place()
                        + ") does not fit it. " + e.why()
                        + e.unknownColumn().map(name -> DidYouMean.didYouMean(name, schema.columnNames())).orElse(""));
            }
        });
    }
}
