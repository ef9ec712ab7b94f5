package dev.tributary.jobs.plan;

import dev.tributary.operators.match.Published;
import dev.tributary.operators.match.Suggestion;
import dev.tributary.operators.source.Finding;
import dev.tributary.operators.view.sql.CompiledView;
import dev.tributary.state.change.Change;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.LearnedTerm;
import dev.tributary.state.mapping.TableProfile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run would do with the sources as they are now.
 *
 * @param findings what the checks have to say
 * @param survey the sources' schemas in the file's order, which the dictionary operator admits first
 * @param published what earlier runs decided, if any did
 * @param terms all that the ontology will have learned
 * @param samples the sampled rows of every source table, for proposals that compare whole rows
 */
public record Plan(
        List<Finding> findings,
        List<TableProfile> survey,
        Catalog catalog,
        @Nullable Published published,
        List<LearnedTerm> terms,
        List<Change.Schema> samples,
        List<CompiledView> views) {
    public Plan {
        findings = List.copyOf(findings);
        survey = List.copyOf(survey);
        terms = List.copyOf(terms);
        samples = List.copyOf(samples);
    }

    /** The profiles by their schemas' ids. A schema keeps the one that it was decided on. */
    public Map<Long, TableProfile> profiles() {
        Map<Long, TableProfile> profiles = new HashMap<>();
        Stream.concat(
                        Stream.ofNullable(published).flatMap(earlier -> earlier.decided().profiles().stream()),
                        survey.stream())
                .forEach(profile -> profiles.putIfAbsent(profile.schema().id(), profile));
        return profiles;
    }

    /** The findings, and a note for each numbered category that was merged only because its tables are twins. */
    List<Finding> notes() {
        Stream<Finding> unproven = catalog.decisions().stream()
                .flatMap(decision -> decision.columns().stream()
                        .filter(placed -> placed.why().endsWith(Suggestion.UNPROVEN))
                        .map(placed -> Finding.note(decision.table() + "." + placed.source() + " shares "
                                + decision.target() + "." + placed.column()
                                + " because the tables have the same columns, but " + Suggestion.UNPROVEN
                                + ". Check the codes. If they differ, give that column \"values\" for "
                                + decision.table().source() + ".")));
        return Stream.concat(findings.stream(), unproven.distinct()).toList();
    }
}
