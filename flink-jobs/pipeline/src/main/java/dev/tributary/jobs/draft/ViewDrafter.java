package dev.tributary.jobs.draft;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.jobs.plan.DraftedViews;
import dev.tributary.jobs.plan.Plan;
import dev.tributary.operators.match.Pins;
import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.state.change.Change;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Applies the drafting rules to each table of the sources that have no views yet. */
public final class ViewDrafter {
    private final Rules rules;
    private final Catalog catalog;
    private final Ontology ontology;
    private final List<SampledTable> tables;
    private final Links links;

    private ViewDrafter(Pipeline pipeline, Plan plan) {
        rules = pipeline.rules();
        catalog = plan.catalog();
        ontology = new Ontology(BuiltIn.concepts(rules), List.of());
        tables = tables(plan);
        Set<String> captured = pipeline.sources().stream()
                .filter(source -> !source.captures().isEmpty())
                .map(SourceSpec::name)
                .collect(toSet());
        // Keys count only within a capture, so a join by the key alone would mix the rows of two clinics.
        links = new Links(tables.stream()
                .filter(table -> !captured.contains(table.id().source()))
                .toList());
    }

    /** Drafts nothing for a file that already has a star, whose rules name the tables as they are. */
    public static DraftedViews draft(Pipeline pipeline, Plan plan) {
        return pipeline.rules().tables().stream()
                        .allMatch(rule -> rule.modelling().equals(Modelling.PLAIN))
                ? new ViewDrafter(pipeline, plan).draft()
                : new DraftedViews(List.of(), Map.of());
    }

    private DraftedViews draft() {
        ChildTables children = new ChildTables(links);
        SubjectKeys subjects = new SubjectKeys(links);
        List<Draft> all = tables.stream()
                .filter(table -> children.parentOf(table).isEmpty() && !LookupTables.isLookup(table, links))
                .map(Draft::new)
                .toList();
        List<Draft> open = all.stream().filter(draft -> isOpen(draft.source())).toList();
        for (Draft draft : open) {
            Flags.leaveOutVoided(draft);
            subjects.rekey(draft);
            children.foldInto(draft);
            LookupTables.resolve(draft, draft.table(), Draft.OWN, links);
            subjects.carry(draft);
            FullNames.split(draft, ontology);
            if (links.to(draft.table()).isEmpty()) {
                WidePanels.unpivot(draft, ontology);
            }
        }
        Results.harmonize(all, ontology);
        List<Draft> drafts = readersFirst(
                open.stream().filter(draft -> !draft.reasons().isEmpty()).toList());
        return new DraftedViews(
                drafts.stream()
                        .map(draft -> new DraftedViews.View(
                                draft.source(), draft.table().name(), draft.key(), draft.reasons(), draft.sql()))
                        .toList(),
                pins(all.stream().map(Draft::table).toList(), drafts));
    }

    private boolean isOpen(String source) {
        return !rules.likes().containsKey(source) && rules.views().stream().noneMatch(view -> view.table().source().equals(source));
    }

    /** The tables that have one shape, and whose columns differ in snake_case. A view takes its table's place. */
    private List<SampledTable> tables(Plan plan) {
        Map<Long, TableProfile> profiles = plan.profiles();
        List<Change.Schema> samples = plan.samples().stream()
                .filter(sample -> sample.schema().view() != null
                        || rules.view(sample.schema().table()).isEmpty())
                .toList();
        return Multimaps.index(samples, sample -> sample.schema().table()).asMap().values().stream()
                .filter(shapes -> shapes.size() == 1)
                .map(Iterables::getOnlyElement)
                .flatMap(sample -> Stream.ofNullable(profiles.get(sample.schema().id()))
                        .map(profile -> new SampledTable(sample, profile, ontology)))
                .filter(SampledTable::hasDistinctNames)
                .sorted(Comparator.comparing(table -> rules.sources().indexOf(table.id().source())))
                .toList();
    }

    /** After a view, its name no longer means the table. So within a source, a draft comes before those of the tables that it reads. */
    private static List<Draft> readersFirst(List<Draft> drafts) {
        Set<Draft> ordered = new LinkedHashSet<>();
        drafts.forEach(draft -> place(draft, drafts, new HashSet<>(), ordered));
        return List.copyOf(ordered);
    }

    private static void place(Draft draft, List<Draft> drafts, Set<Draft> seen, Set<Draft> ordered) {
        if (seen.add(draft)) {
            drafts.stream()
                    .filter(reader -> reader.source().equals(draft.source())
                            && reader.read().contains(draft.table()))
                    .forEach(reader -> place(reader, drafts, seen, ordered));
            ordered.add(draft);
        }
    }

    /** Pins each table that the drafts would otherwise unload to the warehouse table that it has now. */
    private Map<String, List<String>> pins(List<SampledTable> wanted, List<Draft> drafts) {
        List<SampledTable> replaced = drafts.stream().map(Draft::table).toList();
        Map<String, List<String>> pins = new LinkedHashMap<>();
        for (SampledTable table : wanted) {
            boolean read = drafts.subList(replaced.indexOf(table) + 1, drafts.size()).stream()
                    .anyMatch(draft -> draft.read().contains(table));
            if (read && Pins.table(table.id(), rules).isEmpty()) {
                catalog.mappingsOf(table.id()).stream()
                        .findFirst()
                        .ifPresent(mapping -> pins.computeIfAbsent(mapping.target(), any -> new ArrayList<>())
                                .add(replaced.contains(table)
                                        ? table.id().source() + "." + table.name()
                                        : table.id().toString()));
            }
        }
        return pins;
    }
}
