package dev.tributary.jobs.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.match.LeftOut;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.source.Finding;
import dev.tributary.operators.warehouse.postgres.constraint.NumberSearch;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what would send every row of a source table to quarantine, for a constraint of the model that it cannot meet, and the foreign keys that contradict a source's. */
final class ModelCheck {
    private final Pipeline pipeline;
    private final Catalog catalog;
    private final Map<TableId, TableProfile> profiles = new HashMap<>();
    private final Set<Finding> notes = new LinkedHashSet<>();
    private final List<BadPipeline.Problem> problems = new ArrayList<>();

    private ModelCheck(Pipeline pipeline, Catalog catalog) {
        this.pipeline = pipeline;
        this.catalog = catalog;
    }

    /**
     * What only keeps rows out is a note, so that the plan of an unfinished file still shows its candidates. What would join the
     * wrong rows is thrown as a {@link BadPipeline}.
     */
    static List<Finding> of(Pipeline pipeline, Catalog catalog, List<TableProfile> profiles) {
        ModelCheck check = new ModelCheck(pipeline, catalog);
        profiles.forEach(profile -> check.profiles.put(profile.schema().table(), profile));
        pipeline.places().notes().forEach(check::note);
        LeftOut.of(pipeline.rules(), catalog).describe().forEach(check::note);
        for (TargetTable table : catalog.tables()) {
            DeclaredTable declared = table.declared();
            if (declared != null && !Origins.of(catalog, table.name()).tables().isEmpty()) {
                check.required(table, declared);
                check.keys(table, declared);
                declared.references().forEach(reference -> check.parent(table, reference));
                declared.columns().stream()
                        .filter(column -> column.lookup() != null)
                        .forEach(column -> check.searches(table, column));
            }
        }
        if (!check.problems.isEmpty()) {
            throw new BadPipeline(check.problems);
        }
        return List.copyOf(check.notes);
    }

    private boolean fills(TableId source, String table, String column) {
        CleaningPlan rules = catalog.cleaningOf(table);
        return Origins.of(catalog, table).sourceColumn(source, column).isPresent()
                || rules.table().derives(column)
                || rules.rulesOf(column).fill() != null;
    }

    private List<TableId> filling(String table, String column) {
        return Origins.of(catalog, table).tables().stream()
                .filter(source -> fills(source, table, column))
                .toList();
    }

    private void required(TargetTable table, DeclaredTable declared) {
        boolean entities = table.grouping().consolidation() != null;
        for (TableId source : Origins.of(catalog, table.name()).tables()) {
            List<String> lacking = declared.columns().stream()
                    .filter(column -> column.required() && !column.generated())
                    .map(DeclaredColumn::name)
                    .filter(column ->
                            entities ? filling(table.name(), column).isEmpty() : !fills(source, table.name(), column))
                    .toList();
            if (!lacking.isEmpty()) {
                note("Every row of " + source + " will go to quarantine: it has nothing for "
                        + String.join(", ", lacking) + ", which " + table.name()
                        + " has as NOT NULL. Pin a column with \"from\", or use \"derive\", \"generate\" or a view.");
            }
        }
    }

    private void keys(TargetTable table, DeclaredTable declared) {
        if (table.grouping().consolidation() != null || declared.keys().isEmpty()) {
            return;
        }
        List<String> key = declared.keys().get(0);
        List<TableId> sources = filling(table.name(), key.get(0));
        if (sources.size() > 1
                && key.size() == 1
                && declared.column(key.get(0)).filter(DeclaredColumn::numbered).isEmpty()) {
            note(
                    Joiner.on(" and ").join(sources) + " all fill " + table.name() + "." + key.get(0)
                            + ", which is a key. Rows with one value go to quarantine, and a"
                            + " foreign key finds a row of any of them. If each numbers its rows by itself, give the column generate: true.");
        }
        Origins origins = Origins.of(catalog, table.name());
        for (TableId source : sources) {
            boolean numbered = key.stream()
                    .flatMap(column -> declared.column(column).stream())
                    .anyMatch(DeclaredColumn::numbered);
            if (origins.isFleet(source) && !numbered && key.equals(origins.keyWithinMember(source))) {
                note(
                        "All members of " + source + " fill the key of " + table.name()
                                + ", which lacks their captures. Rows with one value go to quarantine, and a"
                                + " foreign key finds a row of any member. If each numbers its rows by itself, give the key generate: true.");
            }
        }
    }

    private void parent(TargetTable table, DeclaredReference reference) {
        if (Origins.of(catalog, reference.table()).tables().isEmpty()
                && reference.columns().stream()
                        .noneMatch(column -> filling(table.name(), column).isEmpty())) {
            note("Nothing fills " + reference.table() + ", so a row of " + table.name() + " with a value in "
                    + String.join(" and ", reference.columns())
                    + " will wait in quarantine. Load that table, or take the foreign key out of the model.");
        }
    }

    private void searches(TargetTable table, DeclaredColumn column) {
        String target = requireNonNull(column.lookup()).table();
        if (Origins.of(catalog, target).tables().isEmpty()) {
            return;
        }
        String subject = table.name() + "." + column.name();
        NumberSearch.of(catalog, table, column).forEach((origin, searches) -> {
            if (searches.isEmpty() && origin.startsWith(RowId.MADE)) {
                note("The sources of " + subject
                        + " do not all look in one place, and an entity does not say which gave it the value. Such entities will"
                        + " wait in quarantine. Let one source fill the column, or give its reference one \"source\".");
            } else if (searches.isEmpty()) {
                note("The rows of " + origin + " will wait in quarantine, because nothing says whose rows of " + target
                        + " their " + column.name() + " names. Give " + table.name() + " references: {" + column.name()
                        + ": {table: " + target + ", source: {" + origin + ": SOURCE}}}.");
            }
            if (!origin.startsWith(RowId.MADE)) {
                searches.forEach(search -> agrees(table, column, TableId.parse(origin), search));
            }
            searches.forEach(search -> narrows(table, column, search));
            searches.stream()
                    .filter(search -> !fills(TableId.parse(search.searched()), target, search.key()))
                    .forEach(search -> note(subject + " will find no row of " + search.searched()
                            + ", which has nothing for " + target + "." + search.key()
                            + ". List the column that identifies its rows under the \"from\" of " + search.key()
                            + "."));
        });
    }

    /** Each member of a fleet may have a row 1, so a search by the key must also say which member is meant. */
    private void narrows(TargetTable table, DeclaredColumn column, NumberSearch search) {
        TargetTable target =
                catalog.table(requireNonNull(column.lookup()).table()).orElseThrow();
        List<String> lacking =
                new ArrayList<>(NumberSearch.scopes(catalog, target).getOrDefault(search.searched(), List.of()));
        lacking.removeAll(search.agreeing());
        if (!lacking.isEmpty() && target.isNumbered(search.key())) {
            note(table.name() + "." + column.name() + " looks in " + search.searched() + " whatever the "
                    + String.join(" and ", lacking)
                    + ", so a value that repeats there sends its row to quarantine. If the row says which is meant, give its reference within: "
                    + lacking + ".");
        }
    }

    /** Refuses a lookup by another column than the one which the source's own foreign key names. */
    private void agrees(TargetTable table, DeclaredColumn column, TableId origin, NumberSearch search) {
        String target = requireNonNull(column.lookup()).table();
        TableId searched = TableId.parse(search.searched());
        Optional<String> used = Origins.of(catalog, target).sourceColumn(searched, search.key());
        Origins.of(catalog, table.name())
                .sourceColumn(origin, column.name())
                .flatMap(own -> Optional.ofNullable(profiles.get(origin)).flatMap(profile -> profile.referent(own)))
                .filter(declared -> declared.table().equals(searched))
                .map(TableProfile.Referent::column)
                .filter(named -> used.isPresent() && !used.get().equals(named))
                .ifPresent(named -> problems.add(new BadPipeline.Problem(
                        pipeline.places().table(table.name()),
                        table.name() + "." + column.name() + " would look for " + searched + " by " + used.orElseThrow()
                                + ", but the foreign key of " + origin + " names " + named + ". List " + searched + "."
                                + named + " under the \"from\" of " + target + "." + search.key()
                                + ", or name it as the reference's \"column\".")));
    }

    private void note(String message) {
        notes.add(Finding.note(message));
    }
}
