package dev.tributary.jobs.plan;

import static java.util.Objects.requireNonNull;

import dev.tributary.jobs.decision.FactReference;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.source.ForeignKey;
import dev.tributary.operators.source.SourceCapability;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Modelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Proposes the joins of facts to dimensions that the profiles show. Keys of several columns, and those that only all the
 * rows would show, are left to the {@link StarProposal}, which reads the sources.
 */
final class ReferenceProposals {

    private ReferenceProposals() {}

    /** @param unsettled the tables that may yet be merged */
    static List<Proposal> of(Pipeline pipeline, Plan plan, Set<String> unsettled) {
        if (hasOwnStar(pipeline)) {
            return List.of();
        }
        Catalog catalog = plan.catalog();
        Map<Long, TableProfile> all = plan.profiles();
        List<TableProfile> profiles = catalog.schemas().stream()
                .filter(schema -> schema.captures().isEmpty())
                .map(schema -> requireNonNull(all.get(schema.id())))
                .toList();
        List<ForeignKey> declared = declared(profiles);
        List<ForeignKey> keys = new ArrayList<>(declared);
        for (SourceSpec source : pipeline.sources()) {
            if (source.supports(SourceCapability.FILES)) {
                keys.addAll(ForeignKeyDiscovery.inProfiles(profiles.stream()
                        .filter(profile -> profile.schema().table().source().equals(source.name()))
                        .toList()));
            }
        }
        List<StarProposal.Reference> references = MergedReferences.of(catalog, ViewKeys.of(catalog, keys));
        List<TableProfile> loaded = catalog.mappings().stream()
                .map(mapping -> requireNonNull(all.get(mapping.schema().id())))
                .toList();
        StarSketch star = new StarSketch(catalog, references, loaded);
        SuggestedSubjects subjects = new SuggestedSubjects(pipeline, catalog);
        return references.stream()
                .filter(reference -> reference.within() == null && star.joinsFactToDimension(reference))
                .filter(reference -> !unsettled.contains(reference.table()) && !unsettled.contains(reference.target()))
                .filter(reference -> !awaitsMerge(catalog, reference))
                .map(reference -> Proposal.of(subject(reference, subjects), reason(reference), false))
                .toList();
    }

    static FactReference subject(StarProposal.Reference reference, SuggestedSubjects subjects) {
        return new FactReference(
                reference.table(),
                reference.column(),
                subjects.firstSource(reference.table(), reference.column()),
                reference.target(),
                reference.key(),
                reference.keys(),
                reference.sources());
    }

    private static String reason(StarProposal.Reference reference) {
        return "The values of " + reference.table() + "." + reference.column() + " name rows of " + reference.target()
                + " by "
                + reference.key() + ". Each row gets the number of the row that it names, in " + reference.column()
                + "_sk"
                + (reference.unproven().isEmpty()
                        ? ""
                        : ". Nothing shows what they name in " + String.join(", ", reference.unproven())
                                + ", so those rows are not joined");
    }

    /** Whether one of its columns is about to lose or gain a source, which would change what it joins. */
    private static boolean awaitsMerge(Catalog catalog, StarProposal.Reference reference) {
        Set<List<String>> columns = new HashSet<>(
                List.of(List.of(reference.table(), reference.column()), List.of(reference.target(), reference.key())));
        reference.keys().values().forEach(key -> columns.add(List.of(reference.target(), key)));
        return catalog.decisions().stream()
                .anyMatch(decision -> decision.columns().stream()
                        .filter(placed -> placed.openProposal() != null)
                        .flatMap(placed -> Stream.of(placed.column(), placed.proposal()))
                        .anyMatch(column -> columns.contains(List.of(decision.target(), column))));
    }

    /** A profile has only the leading column of a foreign key, so that counts only if it names a whole key. */
    private static List<ForeignKey> declared(List<TableProfile> profiles) {
        Map<TableId, List<String>> ownKeys = new HashMap<>();
        profiles.forEach(profile ->
                ownKeys.put(profile.schema().table(), profile.schema().ownKey()));
        List<ForeignKey> keys = new ArrayList<>();
        for (TableProfile profile : profiles) {
            for (String column : profile.schema().columnNames()) {
                profile.referent(column).ifPresent(referent -> {
                    String key = referent.column();
                    if (key != null && List.of(key).equals(ownKeys.get(referent.table()))) {
                        keys.add(new ForeignKey(profile.schema().table(), column, referent.table(), key));
                    }
                });
            }
        }
        return keys;
    }

    /** Whether the pipeline file has a model, or a star beyond what decisions have made. */
    private static boolean hasOwnStar(Pipeline pipeline) {
        Set<String> decided = pipeline.decisions().accepted(FactReference.class).stream()
                .flatMap(reference -> Stream.of(reference.table(), reference.target()))
                .collect(Collectors.toSet());
        return pipeline.rules().tables().stream()
                .anyMatch(rule -> rule.declared() != null
                        || (!rule.modelling().equals(Modelling.PLAIN) && !decided.contains(rule.name())));
    }
}
