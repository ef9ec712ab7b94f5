package dev.tributary.jobs.plan;

import com.google.common.collect.Sets;
import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.decision.Decisions;
import dev.tributary.jobs.decision.TableMerge;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.match.Declarations;
import dev.tributary.operators.match.Pins;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.rule.Separation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the merges that a person has rejected and that a pin makes all the same. The matcher never makes them. */
final class RejectionCheck {

    private RejectionCheck() {}

    static List<BadPipeline.Problem> of(Pipeline pipeline, Catalog catalog) {
        Decisions decisions = pipeline.decisions();
        List<BadPipeline.Problem> problems = new ArrayList<>();
        for (TableMerge merge : decisions.rejected(TableMerge.class)) {
            Separation pair = merge.separation();
            for (String table : Sets.intersection(tables(catalog, pair.source()), tables(catalog, pair.other()))) {
                problems.add(problem(
                        decisions.place(merge), pair, table, pipeline.places().table(table)));
            }
        }
        for (ColumnMerge merge : decisions.rejected(ColumnMerge.class)) {
            Separation pair = merge.separation();
            Set<List<String>> theirs = pair.other().equals(Declarations.id(merge.table()) + "." + merge.column())
                    ? Set.of(List.of(merge.table(), merge.column()))
                    : columns(catalog, pair.other());
            for (List<String> shared : Sets.intersection(columns(catalog, pair.source()), theirs)) {
                problems.add(problem(
                        decisions.place(merge),
                        pair,
                        String.join(".", shared),
                        pipeline.places().column(shared.get(0), shared.get(1))));
            }
        }
        return problems;
    }

    private static Set<String> tables(Catalog catalog, String source) {
        return catalog.mappingsOf(TableId.parse(source)).stream()
                .map(Mapping::target)
                .collect(Collectors.toSet());
    }

    /** Each as its table and its name. */
    private static Set<List<String>> columns(Catalog catalog, String pin) {
        Set<List<String>> columns = new HashSet<>();
        for (Mapping mapping : catalog.mappings()) {
            Pins.column(pin, mapping.schema())
                    .ifPresent(index -> columns.add(List.of(
                            mapping.target(), mapping.bindings().get(index).column())));
        }
        return columns;
    }

    private static BadPipeline.Problem problem(FileLine decision, Separation pair, String shared, FileLine pin) {
        return new BadPipeline.Problem(
                decision,
                "It keeps " + pair.source() + " apart from " + pair.other() + ", but both are pinned to " + shared
                        + " in " + pin + ". Remove that pin, or undo the decision.");
    }
}
