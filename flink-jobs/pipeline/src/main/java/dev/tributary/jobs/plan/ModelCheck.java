package dev.tributary.jobs.plan;

import com.google.common.base.Joiner;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.source.Finding;
import dev.tributary.operators.warehouse.postgres.constraint.NumberSearch;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import java.util.ArrayList;
import java.util.List;
import static java.util.Objects.requireNonNull;

/** Finds what would send every row of a source table to quarantine, for a constraint of the model that it cannot meet. */
final class ModelCheck {
    private final Pipeline pipeline;
    private final Catalog catalog;
    private final List<Finding> notes = new ArrayList<>();

    private ModelCheck(Pipeline pipeline, Catalog catalog) {
        this.pipeline = pipeline;
        this.catalog = catalog;
    }

    /** Notes only, so that a plan for a file that is not finished still shows its candidates. */
    static List<Finding> of(Pipeline pipeline, Catalog catalog) {
        ModelCheck check = new ModelCheck(pipeline, catalog);
        pipeline.places().notes().forEach(check::note);
        for (TargetTable table : catalog.tables()) {
            DeclaredTable declared = table.declared();
            if (declared != null && !Origins.of(catalog, table.name()).tables().isEmpty()) {
                check.required(table, declared);
                check.keys(table, declared);
                declared.references().forEach(reference -> check.parent(table, reference));
                declared.columns().stream().filter(column -> column.lookup() != null).forEach(column -> check.searches(table, column));
            }
        }
        return check.notes;
    }

    private boolean fills(TableId source, String table, String column) {
        CleaningPlan rules = catalog.cleaningOf(table);
        return Origins.of(catalog, table).sourceColumn(source, column).isPresent() || rules.table().derives(column) || rules.rulesOf(column).fill() != null;
    }

    private List<TableId> filling(String table, String column) {
        return Origins.of(catalog, table).tables().stream().filter(source -> fills(source, table, column)).toList();
    }

    private void required(TargetTable table, DeclaredTable declared) {
        boolean entities = table.grouping().consolidation() != null;
        for (TableId source : Origins.of(catalog, table.name()).tables()) {
            List<String> lacking = declared.columns().stream()
                    .filter(column -> column.required() && !column.generated())
                    .map(DeclaredColumn::name)
                    .filter(column -> entities ? filling(table.name(), column).isEmpty() : !fills(source, table.name(), column))
                    .toList();
            if (!lacking.isEmpty()) {
                note("Every row of " + source + " will go to quarantine: it has nothing for " + String.join(", ", lacking) + ", which " + table.name()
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
        if (sources.size() > 1 && key.size() == 1 && declared.column(key.get(0)).filter(DeclaredColumn::numbered).isEmpty()) {
            note(Joiner.on(" and ").join(sources) + " all fill " + table.name() + "." + key.get(0) + ", which is a key. Rows with one value go to quarantine, and a"
                    + " foreign key finds a row of any of them. If each numbers its rows by itself, give the column generate: true.");
        }
    }

    private void parent(TargetTable table, DeclaredReference reference) {
        if (Origins.of(catalog, reference.table()).tables().isEmpty() && reference.columns().stream().noneMatch(column -> filling(table.name(), column).isEmpty())) {
            note("Nothing fills " + reference.table() + ", so a row of " + table.name() + " with a value in " + String.join(" and ", reference.columns())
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
                note("The sources of " + subject + " do not all look in one place, and an entity does not say which gave it the value. Such entities will"
                        + " wait in quarantine. Let one source fill the column, or give its reference one \"source\".");
            } else if (searches.isEmpty()) {
                note("The rows of " + origin + " will wait in quarantine, because nothing says whose rows of " + target + " their " + column.name()
                        + " names. Give " + table.name() + " references: {" + column.name() + ": {table: " + target + ", source: {" + origin + ": SOURCE}}}.");
            }
            searches.stream().filter(search -> !fills(TableId.parse(search.searched()), target, search.key())).forEach(search ->
                    note(subject + " will find no row of " + search.searched() + ", which has nothing for " + target + "." + search.key()
                            + ". List the column that identifies its rows under the \"from\" of " + search.key() + "."));
        });
    }

    private void note(String message) {
        if (!notes.contains(Finding.note(message))) {
            notes.add(Finding.note(message));
        }
    }
}
