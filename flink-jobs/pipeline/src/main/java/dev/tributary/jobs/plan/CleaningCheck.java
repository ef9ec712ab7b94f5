package dev.tributary.jobs.plan;

import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.conform.BadRule;
import dev.tributary.operators.conform.ColumnChecks;
import dev.tributary.operators.conform.RowRules;
import dev.tributary.operators.conform.WrittenWords;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.source.Finding;
import dev.tributary.state.change.Masked;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Cleaning;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.value.ColumnType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the cleaning rules that do not suit their table's columns. */
final class CleaningCheck {
    private CleaningCheck() {}

    /** Notes each column that gets hashes from one source table and clear values from another. */
    static List<Finding> halfMasked(Catalog catalog) {
        Set<String> hashed = new HashSet<>();
        Map<String, Set<String>> clear = new TreeMap<>();
        for (int i = 0; i < catalog.decisions().size(); i++) {
            Decision decision = catalog.decisions().get(i);
            Masked masked = catalog.mappings().get(i).schema().masked();
            for (Decision.Placement placed : decision.columns()) {
                String column = decision.target() + "." + placed.column();
                if (masked.hashed().contains(placed.source())) {
                    hashed.add(column);
                } else {
                    clear.computeIfAbsent(column, key -> new TreeSet<>()).add(decision.table() + "." + placed.source());
                }
            }
        }
        return clear.entrySet().stream()
                .filter(column -> hashed.contains(column.getKey()))
                .map(column ->
                        Finding.note(column.getKey() + " holds hashes, but " + String.join(" and ", column.getValue())
                                + " would put clear values beside them, which match no hash. Mask that too."))
                .toList();
    }

    static List<BadPipeline.Problem> of(Pipeline pipeline, Catalog catalog) {
        List<BadPipeline.Problem> problems = new ArrayList<>();
        for (TargetTable table : catalog.tables()) {
            CleaningPlan plan = catalog.cleaningOf(table.name());
            List<String> names =
                    table.incoming().columns().stream().map(TargetColumn::name).toList();
            for (BadRule bad : new RowRules(plan).problems()) {
                String unknown = bad.unknownColumn();
                String hint = unknown == null
                        ? ""
                        : plan.table().derives(unknown)
                                ? " An expression can use only the derived columns above it."
                                : DidYouMean.didYouMean(unknown, names);
                problems.add(new BadPipeline.Problem(
                        pipeline.places().rule(table.name(), bad.column(), bad.key()), bad.message() + hint));
            }
        }
        pipeline.rules()
                .tables()
                .forEach(table -> table.columns()
                        .forEach(column -> faultOfOthers(table, column, catalog)
                                .ifPresent(fault -> problems.add(new BadPipeline.Problem(
                                        pipeline.places().rule(table.name(), column.name(), "others"), fault)))));
        for (Decision decision : catalog.decisions()) {
            for (Cleaning.Derivation derived :
                    catalog.cleaningOf(decision.target()).table().derive()) {
                decision.columns().stream()
                        .filter(placed -> placed.status() != Decision.Status.PINNED
                                && String.join("_", Words.written(placed.source()))
                                        .equals(derived.column()))
                        .forEach(
                                placed -> problems.add(
                                        new BadPipeline.Problem(
                                                pipeline.places().rule(decision.target(), derived.column(), "derive"),
                                                "\"" + derived.column() + "\" is also a column of " + decision.table()
                                                        + ". Give the derived column another name, or pin the source's column to one.")));
            }
        }
        return problems;
    }

    private static Optional<String> faultOfOthers(TableRule table, ColumnRule column, Catalog catalog) {
        List<Binding> bindings = catalog.mappings().stream()
                .filter(mapping -> mapping.target().equals(table.name())
                        && column.others().keySet().stream()
                                .anyMatch(scope -> ScopeCheck.covers(scope, mapping, column)))
                .flatMap(mapping -> mapping.bindings().stream())
                .filter(binding -> binding.column().equals(column.name()))
                .toList();
        if (bindings.isEmpty()) {
            return Optional.empty();
        }
        if (Collections.disjoint(column.others().keySet(), column.values().keySet())
                && bindings.stream().allMatch(binding -> binding.values().isEmpty())) {
            return Optional.of("\"others\" is about the values that \"values\" lacks, but none of " + column.name()
                    + " is replaced. To limit its values, use \"allowed\".");
        }
        ColumnType type = bindings.get(0).type();
        return column.others().values().stream()
                .flatMap(others -> Stream.ofNullable(others.constant()))
                .filter(constant ->
                        ColumnChecks.constant(constant, type, ZoneOffset.UTC).isEmpty())
                .sorted()
                .findFirst()
                .map(constant -> WrittenWords.quote(constant) + " is not a value of type " + type.sql()
                        + ". Choose another, or pin the type of " + column.name() + ".");
    }
}
