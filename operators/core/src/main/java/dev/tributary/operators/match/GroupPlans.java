package dev.tributary.operators.match;

import com.google.common.primitives.Doubles;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.GroupPlan;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Consolidation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fits a table's rules for entities and series to one source schema, by what its sample shows. */
final class GroupPlans {
    /** Someone may be registered twice or three times. More rows than this many times the usual number are a crowd. */
    private static final int PLAUSIBLE_REPEATS = 3;

    /** Where all other sampled numbers are above this, 0 and -1 are not part of the numbering. */
    private static final int FAR_FROM_ZERO = 100;

    private GroupPlans() {}

    static @Nullable GroupPlan of(
            TargetTable table, SourceSchema schema, List<ProfiledColumn> columns, List<Binding> bindings) {
        Consolidation rule = table.grouping().consolidation();
        List<String> names = rule == null ? List.of() : rule.matched();
        List<GroupPlan.Guard> guards = new ArrayList<>();
        List<Integer> repeats = new ArrayList<>();
        for (String name : names) {
            // A derived column has no source column, and so no sample.
            Optional<ProfiledColumn> column = columns.stream()
                    .filter(each -> bindings.get(each.index()).column().equals(name))
                    .findFirst();
            column.map(GroupPlans::usualRepeats).ifPresent(repeats::add);
            if (column.filter(each -> each.source().role() == SourceColumn.Role.KEY)
                    .isEmpty()) {
                boolean hashed = column.filter(
                                each -> schema.masked().hides(each.source().name()))
                        .isPresent();
                boolean zeros = column.filter(GroupPlans::farFromZero).isPresent();
                guards.add(new GroupPlan.Guard(
                        table.slot(name),
                        names.size() == 1 || !Objects.requireNonNull(rule).wholeRows(),
                        hashed
                                ? Objects.requireNonNull(rule).hashedStandIns()
                                : zeros ? List.of("0", "-1") : List.of()));
            }
        }
        int mostRows = rule == null || rule.wholeRows()
                ? 0
                : PLAUSIBLE_REPEATS * repeats.stream().min(Integer::compare).orElse(1);
        return GroupPlan.of(table, schema.table().source(), guards, mostRows);
    }

    /** How many sampled rows have one value, for three in four of the values. */
    private static int usualRepeats(ProfiledColumn column) {
        ColumnSketch sketch = column.profile().columns().get(column.index());
        // The landmarks are the most frequent values, so they count only if the sketch has them all.
        List<Integer> times = (sketch.complete() ? sketch.counts() : sketch.others().stream())
                .map(ColumnSketch.Count::times)
                .sorted()
                .toList();
        return times.size() < 2 ? 1 : times.get(3 * (times.size() - 1) / 4);
    }

    private static boolean farFromZero(ProfiledColumn column) {
        return column.sketch()
                .counts()
                .map(count -> Doubles.tryParse(count.value()))
                .noneMatch(number -> number != null && number > 0 && number <= FAR_FROM_ZERO);
    }
}
