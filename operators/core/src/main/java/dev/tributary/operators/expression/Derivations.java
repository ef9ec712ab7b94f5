package dev.tributary.operators.expression;

import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.Field;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Cleaning;
import dev.tributary.state.rule.ColumnCleaning;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a table's cleaning rules add to its columns and its mappings. */
public final class Derivations {
    private Derivations() {}

    /** Whether the rules add a column of this name. */
    public static boolean adds(TableRule rule, String column) {
        return rule.cleaning().derives(column) || column.equals(CleaningPlan.FILLED.name());
    }

    /** The columns whose values a table's expressions, its entities or the model's foreign keys need. */
    public static Set<String> read(TableRule rule) {
        Set<String> read = new HashSet<>();
        rule.cleaning().derive().forEach(derivation -> read.addAll(Formula.columnsOf(derivation.expression())));
        Optional.ofNullable(rule.cleaning().filter()).ifPresent(filter -> read.addAll(Formula.columnsOf(filter)));
        Optional.ofNullable(rule.grouping().consolidation()).ifPresent(entities -> read.addAll(entities.matched()));
        Optional.ofNullable(rule.grouping().linking()).ifPresent(linking -> read.addAll(linking.on()));
        Optional.ofNullable(rule.declared()).ifPresent(table -> read.addAll(table.sought()));
        return read;
    }

    /** The derived columns and {@code _filled}. One whose expression does not compile is of unknown type. */
    public static List<TargetColumn> columns(TableRule rule, List<TargetColumn> sourced) {
        Map<String, Field> fields = new HashMap<>();
        sourced.forEach(column -> fields.put(column.name(), new Field(-1, column.type())));
        List<TargetColumn> added = new ArrayList<>();
        for (Cleaning.Derivation derivation : rule.cleaning().derive()) {
            ColumnType type = Optional.ofNullable(rule.declared())
                    .flatMap(table -> table.column(derivation.column()))
                    .map(DeclaredColumn::incomingType)
                    .or(() -> columnRule(rule, derivation.column()).map(ColumnRule::type))
                    .orElseGet(() -> inferred(derivation.expression(), fields));
            fields.put(derivation.column(), new Field(-1, type));
            added.add(new TargetColumn(derivation.column(), type, false));
        }
        if (rule.columns().stream().anyMatch(column -> column.cleaning().fill() != null)) {
            added.add(CleaningPlan.FILLED);
        }
        return added;
    }

    /** It names only the columns that matter, and the zone only if that does, so that a change elsewhere conforms no row again. */
    public static CleaningPlan plan(TableRule rule, TargetTable table) {
        Set<String> names = new LinkedHashSet<>();
        for (ColumnRule column : rule.columns()) {
            if (!column.cleaning().equals(ColumnCleaning.NONE)) {
                names.add(column.name());
                Optional.ofNullable(column.cleaning().fill()).ifPresent(fill -> names.addAll(fill.predictors()));
            }
        }
        for (Cleaning.Derivation derivation : rule.cleaning().derive()) {
            names.add(derivation.column());
            names.addAll(Formula.columnsOf(derivation.expression()));
        }
        Optional.ofNullable(rule.cleaning().filter()).ifPresent(filter -> names.addAll(Formula.columnsOf(filter)));
        return new CleaningPlan(
                dependsOnZone(rule, table) ? rule.cleaning() : rule.cleaning().inUtc(),
                names.stream()
                        .filter(name ->
                                table.slot(name) >= 0 || columnRule(rule, name).isPresent())
                        .map(name -> new CleaningPlan.Cleaned(
                                name,
                                Field.of(table, name),
                                columnRule(rule, name).map(ColumnRule::cleaning).orElse(ColumnCleaning.NONE)))
                        .toList());
    }

    /** Whether an expression reads, makes or fills a zoned time, or a rule compares one with a constant. */
    private static boolean dependsOnZone(TableRule rule, TargetTable table) {
        List<String> expressions = Stream.concat(
                        rule.cleaning().derive().stream().map(Cleaning.Derivation::expression),
                        Stream.ofNullable(rule.cleaning().filter()))
                .toList();
        Set<String> columns = new HashSet<>();
        expressions.forEach(expression -> columns.addAll(Formula.columnsOf(expression)));
        rule.cleaning().derive().forEach(derivation -> columns.add(derivation.column()));
        rule.columns().stream().filter(ColumnRule::hasConstants).forEach(column -> columns.add(column.name()));
        return columns.stream()
                        .anyMatch(column -> Field.of(table, column).type().kind() == Kind.TIMESTAMPTZ)
                || expressions.stream()
                        .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains("timestamptz"));
    }

    private static ColumnType inferred(String expression, Map<String, Field> fields) {
        try {
            return new Formula(expression, fields, ZoneOffset.UTC).type();
        } catch (BadExpression e) {
            return ColumnType.UNKNOWN;
        }
    }

    private static Optional<ColumnRule> columnRule(TableRule rule, String name) {
        return rule.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst();
    }
}
