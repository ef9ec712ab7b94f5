package dev.tributary.operators.source;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.mask.Coverage;
import dev.tributary.operators.mask.Mask;
import dev.tributary.operators.mask.MaskFaults;
import dev.tributary.operators.mask.Masker;
import dev.tributary.operators.mask.SourceMasks;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.capture.MaskStep;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A source behind its masks. Every way to its values leads through here. */
public record MaskedConnector(Connector connector, SourceMasks masks, Map<Mask, FileLine> places)
        implements ForwardingConnector {
    @Override
    public Connector withKnownSchemas(List<SourceSchema> schemas) {
        return new MaskedConnector(connector.withKnownSchemas(schemas), masks.withKnownSchemas(schemas), places);
    }

    /** Throws a {@link BadPipeline} for masks that name no column, or may miss one. A source with no table yet is checked by its feed. */
    @Override
    public List<Change.Schema> sample() {
        List<Change.Schema> samples = ForwardingConnector.super.sample();
        List<SourceSchema> schemas = samples.stream().map(Change.Schema::schema).toList();
        Coverage coverage = new Coverage(masks);
        schemas.forEach(coverage::learn);
        List<String> paths = coverage.paths();
        List<BadPipeline.Problem> problems = new ArrayList<>();
        coverage.idle().stream()
                .filter(mask -> !paths.isEmpty() && mask.hides())
                .filter(mask -> connector.unreadTables().stream()
                        .noneMatch(table -> mask.path().startsWith(table.name() + ".")))
                .forEach(mask -> problems.add(problem(
                        mask,
                        "Source " + masks.source() + " has no column " + mask.path() + " to mask."
                                + DidYouMean.didYouMean(mask.path(), paths))));
        if (problems.isEmpty()) {
            coverage.doubts().forEach(doubt -> problems.add(problem(doubt.mask(), doubt.message())));
            schemas.stream()
                    .flatMap(schema -> MaskFaults.of(schema, coverage).stream())
                    .distinct()
                    .forEach(fault -> problems.add(problem(fault.mask(), fault.message())));
        }
        if (!problems.isEmpty()) {
            throw new BadPipeline(problems);
        }
        Masker masker = new Masker(masks, schemas);
        return samples.stream().map(masker::mask).toList();
    }

    @Override
    public Capture<?> capture(Start start) {
        return connector.capture(start).behind(masks);
    }

    @Override
    public Map<TableId, Long> skim(long rows, Consumer<Change> sink) throws Exception {
        MaskStep step = new MaskStep(masks, List.of());
        Map<TableId, Long> totals = new HashMap<>();
        MaskStep.guard(true, () -> totals.putAll(connector.skim(rows, change -> step.mask(change, sink))));
        return totals;
    }

    private BadPipeline.Problem problem(Mask mask, String message) {
        return new BadPipeline.Problem(requireNonNull(places.get(mask)), message);
    }
}
