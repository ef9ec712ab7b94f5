package dev.tributary.operators.source;

import dev.tributary.operators.filter.Cascade;
import dev.tributary.operators.filter.CascadeKey;
import dev.tributary.operators.filter.KeySource;
import dev.tributary.operators.filter.KeySurvey;
import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.source.capture.MaskStep;
import dev.tributary.operators.source.capture.OneReading;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads the keys of a source's cascade. A source that cannot be read gives an {@link IOException}, so that a job tries again.
 *
 * @param known as JSON, the schemas that the source is known to have had, by which renamed tables keep their names
 */
public record SourceKeys(SourceSpec spec, String pipeline, SourceFilter where, List<String> known)
        implements KeySource {
    public SourceKeys(SourceSpec spec, String pipeline, SourceFilter where) {
        this(spec, pipeline, where, List.of());
    }

    SourceKeys withKnownSchemas(List<SourceSchema> schemas) {
        return new SourceKeys(
                spec,
                pipeline,
                where,
                schemas.stream()
                        .filter(schema ->
                                where.cascades() && schema.table().source().equals(spec.name()))
                        .map(Json::write)
                        .toList());
    }

    @Override
    public Cascade cascade() throws IOException {
        Connector connector = connector();
        List<ForeignKey> declared;
        try {
            declared = connector.foreignKeys();
        } catch (SQLException e) {
            throw unreadable(connector.explain(e));
        } catch (Refusal e) {
            throw unreadable(e);
        }
        return cascade(declared);
    }

    /** The cascade along those of some foreign keys that are this source's, and along the keys that the file states. */
    public Cascade cascade(List<ForeignKey> declared) {
        // Each member of a fleet has keys of its own. Files' captures may be days, across which rows refer to each
        // other.
        List<String> members = spec instanceof DatabaseSpec ? spec.captures() : List.of();
        Stream<CascadeKey> stated = where.tables().values().stream()
                .flatMap(table -> table.stated().stream())
                .map(key -> key.within(members));
        return Cascade.of(
                where,
                Stream.concat(
                                declared.stream()
                                        .filter(key -> key.table().source().equals(spec.name()))
                                        .map(SourceKeys::of),
                                stated)
                        .toList());
    }

    private static CascadeKey of(ForeignKey key) {
        return new CascadeKey(
                key.table().name(),
                Stream.concat(Stream.of(key.column()), key.within().keySet().stream())
                        .toList(),
                key.target().name(),
                Stream.concat(Stream.of(key.key()), key.within().values().stream())
                        .toList(),
                true);
    }

    @Override
    public KeySurvey.Result survey(Cascade cascade) throws IOException, InterruptedException {
        KeySurvey survey = new KeySurvey(where, cascade);
        // A reader would take a refusal from its sink for a fault of its own.
        AtomicReference<Refusal> misfit = new AtomicReference<>();
        Consumer<Change> sink = change -> {
            try {
                if (misfit.get() == null) {
                    survey.accept(change);
                }
            } catch (Refusal e) {
                misfit.set(e);
            }
        };
        Connector connector = connector();
        try {
            if (spec.supports(SourceCapability.FILES)) {
                // Only this waits for a file that is being written, whose missing rows would take their children along.
                connector.read(sink);
            } else {
                OneReading.scans(connector, cascade::isParent, Long.MAX_VALUE, sink);
            }
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            throw unreadable(e instanceof Refusal refusal ? refusal : connector.explain(e));
        }
        if (misfit.get() != null) {
            throw misfit.get();
        }
        return survey.finish();
    }

    private Connector connector() {
        return spec.connector(pipeline)
                .withKnownSchemas(known.stream()
                        .map(json -> Json.read(json, SourceSchema.class))
                        .toList());
    }

    private static IOException unreadable(Refusal refusal) {
        return new IOException(MaskStep.discreet(refusal).getMessage());
    }
}
