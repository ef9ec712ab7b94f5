package dev.tributary.operators.source;

import dev.tributary.operators.hold.Admission;
import dev.tributary.operators.hold.ColumnHold;
import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.feed.Start;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A source under {@code new-columns: hold}. Until the pipeline has any schema of it, nothing is new. */
public record HoldingConnector(Connector connector, Admission admission) implements ForwardingConnector {
    @Override
    public Connector withKnownSchemas(List<SourceSchema> schemas) {
        return new HoldingConnector(connector.withKnownSchemas(schemas), admission.withKnownSchemas(schemas));
    }

    @Override
    public List<Change.Schema> sample() {
        ColumnHold hold = hold();
        return ForwardingConnector.super.sample().stream().map(hold::apply).toList();
    }

    @Override
    public Map<TableId, Long> skim(long rows, Consumer<Change> sink) throws Exception {
        ColumnHold hold = hold();
        return connector.skim(rows, change -> hold.apply(change, sink));
    }

    @Override
    public Capture<?> capture(Start start) {
        return connector.capture(start).admitting(admission);
    }

    private ColumnHold hold() {
        return new ColumnHold(admission.known().isEmpty() ? Admission.ALL : admission, List.of());
    }
}
