package dev.tributary.jobs.plan;

import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.Field;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Consolidation;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.Series;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the rules for entities, series and reduction that name a column which the table lacks, or one of the wrong type. */
final class GroupingCheck {
    private GroupingCheck() {}

    static List<BadPipeline.Problem> of(Pipeline pipeline, Catalog catalog) {
        return catalog.tables().stream()
                .flatMap(table -> problems(table.incoming()).stream()
                        .map(message ->
                                new BadPipeline.Problem(pipeline.places().table(table.name()), message)))
                .toList();
    }

    private static List<String> problems(TargetTable table) {
        List<String> problems = new ArrayList<>();
        Consolidation consolidation = table.grouping().consolidation();
        if (consolidation != null) {
            consolidation
                    .matched()
                    .forEach(column ->
                            exists(table, consolidation.wholeRows() ? "dedupe" : "match-on", column, problems));
        }
        Stream.ofNullable(table.grouping().linking())
                .flatMap(linking -> linking.on().stream())
                .forEach(column -> exists(table, "link", column, problems));
        Optimization.Reduce reduce = table.optimization().reduce();
        if (reduce != null) {
            reduce.always().forEach(column -> exists(table, "always", column, problems));
        }
        if (table.optimization().storesCore() && table.slot(CleaningPlan.FILLED.name()) >= 0) {
            problems.add("\"fill\" needs every column of " + table.name() + " to be stored. Remove \"store\".");
        }
        Series series = table.grouping().series();
        if (series != null) {
            series.by().forEach(column -> exists(table, "series", column, problems));
            exists(table, "series", series.time(), problems);
            ColumnType type = Field.of(table, series.time()).type();
            if (!type.kind().isTemporal() && type.kind() != Kind.UNKNOWN) {
                problems.add("The time of a series is a date or a timestamp, but " + series.time() + " is " + type.sql()
                        + ". Pin its type, or name another column.");
            } else if (type.kind() == Kind.DATE
                    && series.everyMillis() % Duration.ofDays(1).toMillis() != 0) {
                problems.add(series.time() + " is a date, so \"every\" must be whole days.");
            }
        }
        return problems;
    }

    private static void exists(TargetTable table, String rule, String column, List<String> problems) {
        if (table.slot(column) < 0) {
            problems.add("\"" + rule + "\" names \"" + column + "\", but table " + table.name() + " has no such column."
                    + DidYouMean.didYouMean(
                            column,
                            table.columns().stream().map(TargetColumn::name).toList()));
        }
    }
}
