package dev.tributary.jobs.pipeline;

import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.hold.Admission;
import dev.tributary.operators.mask.SourceMasks;
import dev.tributary.operators.source.Connector;
import dev.tributary.operators.source.FilteredConnector;
import dev.tributary.operators.source.HoldingConnector;
import dev.tributary.operators.source.MaskedConnector;
import dev.tributary.operators.source.SourceKeys;
import dev.tributary.operators.source.SourceSpec;
import java.util.List;

/** The connectors of a pipeline. */
public final class Connectors {
    private Connectors() {}

    /** One for each source, in the file's order. */
    public static List<Connector> of(Pipeline pipeline) {
        return pipeline.sources().stream().map(source -> of(source, pipeline)).toList();
    }

    /** The source behind its {@code where} and its masks, and without what it holds. */
    public static Connector of(SourceSpec source, Pipeline pipeline) {
        SourceMasks masks = pipeline.masking().of(source);
        SourceFilter where = pipeline.where(source.name());
        Connector own = source.connector(pipeline.name());
        Connector connector =
                where.isEmpty() ? own : new FilteredConnector(own, new SourceKeys(source, pipeline.name(), where));
        Connector masked = masks.hideAny()
                ? new MaskedConnector(connector, masks, pipeline.masking().places(source.name()))
                : connector;
        Admission admission = Admission.of(source.name(), pipeline.rules());
        return admission.holds() ? new HoldingConnector(masked, admission) : masked;
    }
}
