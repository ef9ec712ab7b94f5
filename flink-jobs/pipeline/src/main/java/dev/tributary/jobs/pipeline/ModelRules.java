package dev.tributary.jobs.pipeline;

import dev.tributary.operators.expression.Derivations;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.SettingsFile;
import dev.tributary.state.rule.ColumnCleaning;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.TableRule;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Finds the rules under {@code tables} that contradict the model, or that it would leave without effect. */
record ModelRules(List<TableRule> rules, RuleLines places, SettingsFile document) {
    /** @param written the rules as the file has them */
    void check(List<TableRule> written) {
        for (TableRule rule : rules) {
            DeclaredTable table = rule.declared();
            if (table != null) {
                columns(rule, table);
                unsupported(rule);
                table.references().forEach(reference -> stayTogether(rule, named(reference.table())));
                written.stream()
                        .filter(each -> each.name().equals(rule.name()))
                        .flatMap(each -> each.modelling().references().stream())
                        .forEach(stated -> reference(rule, table, stated));
            } else if (rule.from().isEmpty()) {
                List<String> names = rules.stream()
                        .filter(each -> each.declared() != null)
                        .map(TableRule::name)
                        .toList();
                document.report(
                        places.table(rule.name()),
                        "The model has no table \"" + rule.name() + "\"." + DidYouMean.didYouMean(rule.name(), names)
                                + " To load a table beside the model, list its source under \"from\".");
            }
        }
    }

    private TableRule named(String table) {
        return rules.stream()
                .filter(rule -> rule.name().equals(table))
                .findFirst()
                .orElseThrow();
    }

    private void columns(TableRule rule, DeclaredTable table) {
        Set<String> read = Derivations.read(rule);
        BiConsumer<String, FileLine> exists = (column, place) -> {
            if (table.column(column).isEmpty() && !read.contains(column)) {
                document.report(
                        place,
                        "The model's table " + table.name() + " has no column \"" + column + "\", and no rule reads it."
                                + DidYouMean.didYouMean(column, table.columnNames()));
            }
        };
        rule.cleaning()
                .derive()
                .forEach(derived ->
                        exists.accept(derived.column(), places.rule(rule.name(), derived.column(), "derive")));
        for (ColumnRule column : rule.columns()) {
            FileLine place = places.column(rule.name(), column.name());
            exists.accept(column.name(), place);
            if (column.type() != null && table.column(column.name()).isPresent()) {
                document.report(place, "The model gives " + column.name() + " its type. Remove \"type\".");
            }
            ColumnCleaning.Fill fill = column.cleaning().fill();
            if (fill != null
                    && (fill.constant() == null || table.column(column.name()).isEmpty())) {
                document.report(
                        place,
                        "In a table of the model, \"fill\" can only put a constant into one of the model's columns.");
            }
        }
    }

    private void unsupported(TableRule rule) {
        if (rule.optimization().enabled() || rule.grouping().series() != null) {
            document.report(
                    places.table(rule.name()),
                    "A table of the model cannot have \"reduce\", \"cluster\" or \"series\".");
        }
    }

    private void stayTogether(TableRule rule, TableRule target) {
        if (!target.warehouses().containsAll(rule.warehouses())) {
            document.report(
                    places.table(rule.name()),
                    "Table " + rule.name() + " refers to " + target.name()
                            + ", which does not go to all of its warehouses. Add them to the \"warehouse\" of "
                            + target.name() + ".");
        }
    }

    private void reference(TableRule rule, DeclaredTable table, Modelling.Reference stated) {
        DeclaredColumn.Lookup lookup =
                table.column(stated.column()).map(DeclaredColumn::lookup).orElse(null);
        if (lookup == null) {
            return;
        }
        if (!lookup.table().equals(stated.table())) {
            document.report(
                    places.table(rule.name()),
                    "By the model, " + stated.column() + " holds the numbers of " + lookup.table()
                            + ". Name that table in its reference.");
        } else if (rule.modelling().part() != Modelling.Part.PLAIN
                && named(lookup.table()).grouping().consolidation() != null) {
            document.report(
                    places.table(rule.name()),
                    "A star cannot follow " + stated.column() + " to the generated key of " + lookup.table()
                            + ", because that has \"match-on\", \"link\" or \"dedupe\". Remove \"kind\", and join on "
                            + stated.column() + ".");
        }
    }
}
