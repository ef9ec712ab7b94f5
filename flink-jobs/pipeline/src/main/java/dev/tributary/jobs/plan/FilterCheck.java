package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;

import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.expression.PartialFilter;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.source.SourceCapability;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.serializer.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Refuses a filter that needs a column which some of its table's rows lack, until the file says what becomes of those. */
final class FilterCheck {
    private FilterCheck() {}

    /** {@code survey} has the schemas that the sources have now, as far as they were read. */
    static List<BadPipeline.Problem> of(Pipeline pipeline, Catalog catalog, List<TableProfile> survey) {
        List<BadPipeline.Problem> problems = new ArrayList<>();
        for (TableId source : catalog.sourceTables()) {
            List<Mapping> shapes = inUse(source, pipeline, catalog, survey);
            List<Mapping> lacking = shapes.stream()
                    .filter(mapping -> !absent(mapping).isEmpty())
                    .toList();
            if (!lacking.isEmpty()
                    && lacking.get(0).cleaning().table().ifAbsent(source).isEmpty()) {
                problems.add(new BadPipeline.Problem(
                        pipeline.places().rule(lacking.get(0).target(), null, "filter"),
                        message(lacking.get(0), lacking.size() < shapes.size(), catalog)));
            }
        }
        return problems;
    }

    private static Set<String> absent(Mapping mapping) {
        return PartialFilter.of(mapping.cleaning(), mapping.bindings()).absent();
    }

    /** Files can have several schemas at once. A database's table is read again when it changes, so only its last one has rows. */
    private static List<Mapping> inUse(TableId source, Pipeline pipeline, Catalog catalog, List<TableProfile> survey) {
        List<Mapping> all = catalog.mappingsOf(source);
        List<Mapping> surveyed = all.stream()
                .filter(mapping -> survey.stream()
                        .anyMatch(profile ->
                                profile.schema().id() == mapping.schema().id()))
                .toList();
        if (!surveyed.isEmpty()) {
            return surveyed;
        }
        boolean files = pipeline.sources().stream()
                .anyMatch(spec ->
                        spec.supports(SourceCapability.FILES) && spec.name().equals(source.source()));
        return files ? all : all.subList(all.size() - 1, all.size());
    }

    private static String message(Mapping mapping, boolean some, Catalog catalog) {
        TableId source = mapping.schema().table();
        Set<String> absent = absent(mapping);
        String pins = catalog.decisions().stream()
                .filter(decision -> decision.schemaId() == mapping.schema().id())
                .flatMap(decision -> decision.columns().stream())
                .filter(placed -> placed.openProposal() != null && absent.contains(placed.proposal()))
                .map(placed -> " Its column " + placed.source() + " is kept apart as " + placed.column()
                        + ". If that means the same, list " + source + "." + placed.source() + " under the \"from\" of "
                        + placed.proposal() + " instead.")
                .collect(joining());
        String key = source.toString().matches("[\\w.-]+") ? source.toString() : Json.write(source.toString());
        return "The filter of " + mapping.target() + " needs " + String.join(" and ", absent) + ", which "
                + (some ? "some files of " + source + " lack" : source + " lacks")
                + ". Beside the filter, write if-absent: {" + key + ": keep} to load those rows, or if-absent: {" + key
                + ": drop} to leave them out." + pins;
    }
}
