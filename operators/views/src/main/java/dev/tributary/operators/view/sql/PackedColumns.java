package dev.tributary.operators.view.sql;

import com.google.common.collect.Iterables;
import dev.tributary.state.change.TableId;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/**
 * Columns of one table that go through a view's joins untouched. They travel as one value in a field of text, and their
 * other fields are NULL, so that each join copies and stores one value instead of twenty.
 *
 * @param fields their places in the scan
 * @param carrier the place among {@code fields} of the one that has the value
 * @param cells for each column of the result, its place among {@code fields}, or -1
 */
public record PackedColumns(String table, List<Integer> fields, int carrier, List<Integer> cells)
        implements Serializable {
    private static final int FEWEST = 3;

    /** A union would mix packed rows with others, and a rank breaks its ties by all the columns. */
    private static final Set<String> STEPS = Set.of("calc", "exchange", "join", "sink");

    /** These cannot fail. The quarantine could not show a packed row. */
    private static final Set<String> CALLS =
            Set.of("AND", "OR", "NOT", "=", "<>", "<", "<=", ">", ">=", "SEARCH", "IS NULL", "IS NOT NULL");

    /** {@code key} has the places of the view's key in its result. */
    static List<PackedColumns> of(ExecPlan plan, ColumnFlow flow, List<Integer> key) {
        List<ExecPlan.Node> scans =
                plan.nodes().stream().filter(ExecPlan.Node::isScan).toList();
        boolean joins = plan.nodes().stream().anyMatch(node -> node.kind().equals("join"));
        return scans.stream()
                .filter(scan -> joins && leadsToResult(plan, scan))
                .filter(scan -> scans.stream()
                        .noneMatch(other -> !other.equals(scan) && other.table().equals(scan.table())))
                .map(scan -> of(scan.table(), scan.output(), flow, key))
                .filter(packed -> packed.carrier() >= 0 && packed.fields().size() >= FEWEST)
                .toList();
    }

    public boolean isOf(TableId scanned) {
        return table.equals(scanned.toString());
    }

    /** Whether its rows take a single path, and only steps that leave a packed value alone. */
    private static boolean leadsToResult(ExecPlan plan, ExecPlan.Node node) {
        List<ExecPlan.Node> next = plan.nodes().stream()
                .flatMap(step -> step.inputs().stream()
                        .filter(input ->
                                input.json().path("id").equals(node.json().path("id")))
                        .map(input -> step))
                .toList();
        return next.isEmpty() || (next.size() == 1 && isHarmless(next.get(0)) && leadsToResult(plan, next.get(0)));
    }

    private static boolean isHarmless(ExecPlan.Node step) {
        return STEPS.contains(step.kind())
                && (!step.kind().equals("calc")
                        || PlanChecks.calls(step.json()).stream()
                                .allMatch(call -> CALLS.contains(ExecPlan.function(call))));
    }

    private static PackedColumns of(TableId table, RowType scan, ColumnFlow flow, List<Integer> key) {
        List<Set<ColumnFlow.Source>> result =
                flow.result().stream().map(ColumnFlow.Field::same).toList();
        List<Set<ColumnFlow.Source>> packed = new ArrayList<>();
        List<Integer> fields = new ArrayList<>();
        for (int field = 0; field < scan.getFieldCount(); field++) {
            Set<ColumnFlow.Source> column =
                    Set.of(new ColumnFlow.Source(table, scan.getFieldNames().get(field)));
            LogicalType type = scan.getTypeAt(field);

            // Only the table's key is NOT NULL, and a join stores a row by it.
            if (type.isAnyOf(LogicalTypeRoot.VARCHAR, LogicalTypeRoot.BIGINT, LogicalTypeRoot.BOOLEAN)
                    && type.isNullable()
                    && flow.passedOn().containsAll(column)
                    && result.contains(column)
                    && key.stream().map(result::get).noneMatch(column::equals)) {
                fields.add(field);
                packed.add(column);
            }
        }
        int carrier = Iterables.indexOf(fields, field -> scan.getTypeAt(field).is(LogicalTypeRoot.VARCHAR));
        return new PackedColumns(
                table.toString(),
                fields,
                carrier,
                result.stream().map(packed::indexOf).toList());
    }
}
