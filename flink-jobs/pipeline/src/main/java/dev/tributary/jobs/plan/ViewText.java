package dev.tributary.jobs.plan;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.view.sql.CompiledView;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What a plan says about the views. */
final class ViewText {
    private ViewText() {}

    /** A line for each table or view that only views read. */
    static List<String> unloadedInputs(Plan plan) {
        Set<Long> current = plan.samples().stream()
                .map(sample -> sample.schema().id())
                .collect(Collectors.toCollection(TreeSet::new));
        plan.views().forEach(view -> current.add(view.schema().id()));
        Map<String, Set<String>> readers = new TreeMap<>();
        for (Mapping unloaded : plan.catalog().unloaded()) {
            SourceSchema schema = unloaded.schema();
            for (CompiledView view : current.contains(schema.id()) ? plan.views() : List.<CompiledView>of()) {
                ViewOrigin origin = requireNonNull(view.schema().view());
                if ((schema.isView() ? origin.views() : origin.tables()).contains(schema.table())) {
                    readers.computeIfAbsent(
                                    (schema.isView() ? "view " : "table ") + schema.table(), any -> new TreeSet<>())
                            .add(view.id().toString());
                }
            }
        }
        return readers.entrySet().stream()
                .map(read -> "  " + read.getKey() + ", by " + String.join(", ", read.getValue()))
                .toList();
    }
}
