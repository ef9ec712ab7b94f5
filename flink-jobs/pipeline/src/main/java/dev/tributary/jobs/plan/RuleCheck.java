package dev.tributary.jobs.plan;

import com.google.common.collect.Iterables;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.jobs.pipeline.RuleLines;
import dev.tributary.operators.match.Naming;
import dev.tributary.operators.match.Pins;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.Glob;
import dev.tributary.operators.source.Finding;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the pins and rules that would have no effect, or not the one intended. */
final class RuleCheck {
    private final Catalog catalog;
    private final Rules rules;
    private final RuleLines places;
    /** Files sources with no files yet or an unreadable one, whose tables may still come. */
    private final Set<String> awaited = new HashSet<>();

    private final List<BadPipeline.Problem> problems = new ArrayList<>();
    private final List<Finding> notes = new ArrayList<>();

    private RuleCheck(Pipeline pipeline, Catalog catalog) {
        this.catalog = catalog;
        this.rules = pipeline.rules();
        this.places = pipeline.places();
        Set<TableId> known = Set.copyOf(catalog.sourceTables());
        pipeline.sources().stream()
                .filter(source -> source.awaitsTables(known))
                .forEach(source -> awaited.add(source.name()));
    }

    /** Returns the notes, or throws a {@link BadPipeline} with all the errors. */
    static List<Finding> of(Pipeline pipeline, Catalog catalog) {
        return of(pipeline, catalog, List.of());
    }

    /** The same, where {@code survey} has the schemas that the sources have now. */
    static List<Finding> of(Pipeline pipeline, Catalog catalog, List<TableProfile> survey) {
        RuleCheck check = new RuleCheck(pipeline, catalog);
        for (TableRule rule : pipeline.rules().tables()) {
            check.table(rule);
            check.companions(rule);
            rule.columns().forEach(column -> check.column(rule, column));
        }
        check.notes.addAll(ZoneNotes.of(catalog));
        check.problems.addAll(RejectionCheck.of(pipeline, catalog));
        check.problems.addAll(GroupingCheck.of(pipeline, catalog));
        check.problems.addAll(CleaningCheck.of(pipeline, catalog));
        check.problems.addAll(FilterCheck.of(pipeline, catalog, survey));
        check.notes.addAll(CleaningCheck.halfMasked(catalog));
        if (!check.problems.isEmpty()) {
            throw new BadPipeline(check.problems);
        }
        return check.notes;
    }

    private void table(TableRule rule) {
        List<String> tables = catalog.allMappings()
                .map(mapping -> mapping.schema().table().toString())
                .toList();
        for (String pin : rule.from()) {
            if (catalog.sourceTables().stream().noneMatch(table -> Pins.matches(pin, table))
                    && !rules.isCopy(pin, rule.from())) {
                absent(
                        places.pin(rule.name(), pin),
                        awaits(pin),
                        "There is no source table " + pin + "." + DidYouMean.didYouMean(pin, tables));
            }
        }
        for (String named : rule.cleaning().ifAbsent().keySet()) {
            if (named.contains(".")
                    && !tables.contains(named)
                    && !rules.isCopy(named, rule.cleaning().ifAbsent().keySet())) {
                absent(
                        places.rule(rule.name(), null, "if-absent"),
                        awaits(named),
                        "There is no source table " + named + "." + DidYouMean.didYouMean(named, tables));
            }
        }
        if (rule.from().isEmpty() && catalog.table(rule.name()).isEmpty()) {
            String hint = catalog.decisions().stream()
                    .filter(decision -> decision.table().name().equals(rule.name()))
                    .map(decision -> " " + decision.table() + " goes to \"" + decision.target() + "\".")
                    .findFirst()
                    .orElse(DidYouMean.didYouMean(
                            rule.name(),
                            catalog.tables().stream().map(TargetTable::name).toList()));
            absent(
                    places.table(rule.name()),
                    !awaited.isEmpty(),
                    "No warehouse table is named \"" + rule.name() + "\"." + hint
                            + " To give a table this name, list its source under \"from\".");
        }
    }

    private void companions(TableRule rule) {
        for (TableRule other : rules.tables()) {
            if ((rule.declared() == null || other.declared() == null)
                    && other.name().length() < rule.name().length()
                    && Naming.collide(rule.name(), other.name())) {
                error(
                        places.table(rule.name()),
                        "\"" + rule.name() + "\" is kept for a table that stands beside \"" + other.name()
                                + "\". Choose another name.");
            }
        }
    }

    private void column(TableRule table, ColumnRule rule) {
        Map<Long, String> pinned = new HashMap<>();
        for (String pin : rule.from()) {
            boolean named = catalog.schemas().stream()
                    .anyMatch(schema -> Pins.column(pin, schema).isPresent());
            if (named || !rules.isCopy(pin, rule.from())) {
                pin(table.name(), rule.name(), pin, pinned);
            }
        }
        Optional<TargetTable> target = catalog.table(table.name()).map(TargetTable::incoming);
        if (target.isEmpty()) {
            return;
        }
        FileLine place = places.column(table.name(), rule.name());
        List<String> names =
                target.get().columns().stream().map(TargetColumn::name).toList();
        if (!names.contains(rule.name())) {
            if (rule.from().isEmpty()) {
                absent(
                        place,
                        !awaited.isEmpty(),
                        "Table " + table.name() + " has no column \"" + rule.name() + "\"."
                                + DidYouMean.didYouMean(rule.name(), names)
                                + " To give a column this name, list its source under \"from\".");
            }
            return;
        }
        scaled(table.name(), names.indexOf(rule.name()), place);
        for (String scope : ScopeCheck.idle(table.name(), rule, catalog, rules)) {
            absent(
                    place,
                    awaits(scope + "."),
                    "No column of " + (scope.contains(".") ? "" : "source ") + scope + " goes to " + table.name() + "."
                            + rule.name()
                            + ", so its rules for that source would change nothing. List the column under \"from\".");
        }
    }

    /** Checks that a scaled column can hold numbers. Text may, but times and booleans never do. */
    private void scaled(String table, int slot, FileLine place) {
        for (Mapping mapping : mappings(table, slot)) {
            int index = indexOf(mapping, slot);
            SourceColumn column = mapping.schema().columns().get(index);
            Kind kind = column.type().kind();
            if (mapping.bindings().get(index).conversion() != null
                    && !kind.isNumeric()
                    && kind != Kind.TEXT
                    && kind != Kind.UNKNOWN) {
                error(
                        place,
                        mapping.schema().table() + "." + column.name() + " is of type "
                                + column.type().sql() + ". Only numbers take \"scale\" and \"offset\".");
            }
        }
    }

    /** {@code pinned} holds, by schema, the pin that this column has already taken from it. */
    private void pin(String table, String column, String pin, Map<Long, String> pinned) {
        FileLine place = places.pin(table, column, pin);
        List<Mapping> named = catalog.mappings().stream()
                .filter(mapping -> Pins.column(pin, mapping.schema()).isPresent())
                .filter(mapping -> !Pins.isWildcard(pin) || mapping.target().equals(table))
                .toList();
        Optional<TableId> unloaded = catalog.unloaded().stream()
                .map(Mapping::schema)
                .filter(schema -> Pins.column(pin, schema).isPresent())
                .map(SourceSchema::table)
                .findFirst();
        if (named.isEmpty() && unloaded.isPresent()) {
            error(
                    place,
                    unloaded.get() + " is not loaded, so its column cannot go to " + table + ". List " + unloaded.get()
                            + " under the table's \"from\".");
        } else if (named.isEmpty()) {
            List<String> columns = catalog.mappings().stream()
                    .map(Mapping::schema)
                    .flatMap(schema -> schema.columns().stream().map(each -> schema.table() + "." + each.label()))
                    .toList();
            absent(place, awaits(pin), "There is no source column " + pin + "." + DidYouMean.didYouMean(pin, columns));
        }
        Optional<String> unclear = ScopeCheck.severalUnits(pin, named);
        if (unclear.isPresent()) {
            error(place, unclear.get());
            return;
        }
        if (Pins.isWildcard(pin)) {
            // It yields to more exact pins, so its columns may be elsewhere.
            return;
        }
        long bearers = named.stream()
                .map(Mapping::schema)
                .map(schema -> schema.columns()
                        .get(Pins.column(pin, schema).orElseThrow())
                        .lineage())
                .distinct()
                .count();
        for (Mapping mapping : named) {
            SourceSchema schema = mapping.schema();
            int index = Pins.column(pin, schema).orElseThrow();
            String first = pinned.putIfAbsent(schema.id(), pin);
            String actual = mapping.bindings().get(index).column();
            if (!mapping.target().equals(table)) {
                error(
                        place,
                        schema.table() + " goes to table " + mapping.target() + ", so its column cannot go to " + table
                                + ". List " + schema.table() + " under the table's \"from\".");
            } else if (!actual.equals(column) && bearers > 1) {
                notes.add(Finding.note(
                        place + ": The name " + pin + " has passed from one column to another. The pin keeps"
                                + " its column. To move it, remove the pin, apply the file, and add it again."));
                return;
            } else if (!actual.equals(column)) {
                error(
                        place,
                        first != null
                                ? first + " and " + pin
                                        + " are in the same rows, so they cannot share a column. Pin one of them."
                                : pin + " is also pinned to " + actual
                                        + " under another spelling. It can go to one place only.");
            }
        }
    }

    private List<Mapping> mappings(String table, int slot) {
        return catalog.mappings().stream()
                .filter(mapping -> mapping.target().equals(table) && indexOf(mapping, slot) >= 0)
                .toList();
    }

    private static int indexOf(Mapping mapping, int slot) {
        return Iterables.indexOf(mapping.bindings(), binding -> binding.slot() == slot);
    }

    private boolean awaits(String pin) {
        return awaited.stream().anyMatch(new Glob(TableId.parse(pin).source())::matches);
    }

    private void absent(FileLine place, boolean mayCome, String message) {
        if (mayCome) {
            notes.add(Finding.note(place + ": " + message + " It may come with a file that is not read yet."));
        } else {
            error(place, message);
        }
    }

    private void error(FileLine place, String message) {
        problems.add(new BadPipeline.Problem(place, message));
    }
}
