package dev.tributary.operators.source;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.mask.Coverage;
import dev.tributary.operators.mask.Mask;
import dev.tributary.operators.mask.Masker;
import dev.tributary.operators.mask.SourceMasks;
import dev.tributary.operators.settings.BadPipeline;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.capture.MaskStep;
import dev.tributary.operators.source.feed.SourceCatalog;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.Footprint;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** A source behind its masks. Every way to its values leads through here. */
public record MaskedConnector(Connector connector, SourceMasks masks, Map<Mask, FileLine> places) implements Connector {
    @Override
    public List<Finding> check() {
        return connector.check().stream()
                .map(finding -> new Finding(finding.severity(), Masker.discreet(finding.message())))
                .toList();
    }

    @Override
    public Set<TableId> unreadTables() {
        return connector.unreadTables();
    }

    @Override
    public List<ForeignKey> foreignKeys() throws SQLException {
        return connector.foreignKeys();
    }

    @Override
    public Connector withKnownSchemas(List<SourceSchema> schemas) {
        return new MaskedConnector(connector.withKnownSchemas(schemas), masks.withKnownSchemas(schemas), places);
    }

    /** Throws a {@link BadPipeline} for masks that name no column, or may miss one. A source with no table yet is checked by its feed. */
    @Override
    public List<Change.Schema> sample() {
        List<Change.Schema> samples;
        try {
            samples = connector.sample();
        } catch (Refusal refusal) {
            throw MaskStep.discreet(refusal);
        }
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

    /** Its rows would pass by the masks. */
    @Override
    public SourceCatalog openCatalog() {
        throw new UnsupportedOperationException("A masked source is read by sample, read, skim and capture");
    }

    @Override
    public Refusal explain(Exception failure) {
        return MaskStep.discreet(connector.explain(failure));
    }

    @Override
    public void read(Consumer<Change> sink) throws Exception {
        skim(Long.MAX_VALUE, sink);
    }

    @Override
    public Map<TableId, Long> skim(long rows, Consumer<Change> sink) throws Exception {
        MaskStep step = new MaskStep(masks, List.of());
        Map<TableId, Long> totals = new HashMap<>();
        MaskStep.guard(true, () -> totals.putAll(connector.skim(rows, change -> step.mask(change, sink))));
        return totals;
    }

    @Override
    public Optional<Footprint> footprint(UUID instance) {
        return connector.footprint(instance);
    }

    @Override
    public List<Footprint> footprintsOfNamesakes() throws SQLException {
        return connector.footprintsOfNamesakes();
    }

    @Override
    public List<String> remains(Footprint footprint) throws SQLException {
        return connector.remains(footprint);
    }

    @Override
    public void drop(Footprint footprint) throws SQLException, InterruptedException {
        connector.drop(footprint);
    }

    private BadPipeline.Problem problem(Mask mask, String message) {
        return new BadPipeline.Problem(requireNonNull(places.get(mask)), message);
    }
}
