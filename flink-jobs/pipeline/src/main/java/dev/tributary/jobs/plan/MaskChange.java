package dev.tributary.jobs.plan;

import com.google.common.collect.Maps;
import dev.tributary.jobs.pipeline.Masking;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.mask.Remasker;
import dev.tributary.operators.mask.UnreadColumns;
import dev.tributary.operators.match.Published;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.operators.warehouse.postgres.ledger.Bookkeeping;
import dev.tributary.operators.warehouse.postgres.ledger.PublishedDictionary;
import dev.tributary.operators.warehouse.postgres.ledger.RevisionLog;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.Rules;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A change to the masks of a source that has been loaded. The old values are in the state, so only a rebuild can make it. A mask for a column that has never been read is no such change. */
public final class MaskChange {
    private MaskChange() {}

    /** Call it before a job starts or follows the file, unless that is a rebuild. */
    public static void refuse(Pipeline pipeline, Destination destination) throws SQLException {
        List<String> changes = describe(pipeline, destination);
        if (!changes.isEmpty()) {
            throw new Refusal(String.join("\n", changes));
        }
    }

    /** Compares each source's masks with those of the last revision that had the source. */
    static List<String> describe(Pipeline pipeline, Destination destination) throws SQLException {
        List<String> changes = new ArrayList<>();
        try (Connection connection = destination.connect();
                RevisionLog log = RevisionLog.open(destination)) {
            if (Bookkeeping.instance(connection, destination).isEmpty()) {
                return changes;
            }
            Map<String, SourceSpec> left = new HashMap<>(Maps.uniqueIndex(pipeline.sources(), SourceSpec::name));
            for (int number = log.latestAfter(0).map(Revision::number).orElse(0);
                    number > 0 && !left.isEmpty();
                    number--) {
                Rules then = log.get(number).rules();
                for (String source : then.sources()) {
                    List<String> was = then.masksOf(source);
                    SourceSpec spec = left.remove(source);
                    List<String> now =
                            spec == null ? was : pipeline.masking().of(spec).settings();
                    if (spec != null
                            && !was.equals(now)
                            && !UnreadColumns.haveAllNewMasks(
                                    pipeline.masking().of(spec), was, loaded(connection, destination))) {
                        changes.add(describe(pipeline, source, was, now));
                    }
                }
            }
        }
        return changes;
    }

    private static List<SourceSchema> loaded(Connection connection, Destination destination) throws SQLException {
        return PublishedDictionary.readWhole(connection, destination.pipeline())
                .map(decided -> decided.catalog().schemas())
                .orElse(List.of());
    }

    /** The last of a source's settings names the secret. */
    private static String describe(Pipeline pipeline, String source, List<String> was, List<String> now) {
        String remedy = "stop its job and use run --rebuild, which also clears the earlier values from the warehouse.";
        return !was.isEmpty() && !now.isEmpty() && !now.contains(was.get(was.size() - 1))
                ? "Source " + source + " was masked with another secret. Put that back in " + Masking.VARIABLE + " or "
                        + pipeline.home().resolve("mask.key") + ". To hash everything anew instead, " + remedy
                : "The masks of source " + source + " have changed. For the pipeline to follow them, " + remedy;
    }

    /** The dictionary that a rebuild takes over: the same profiles and decisions under the file's masks. */
    static Published remask(Pipeline pipeline, Published published, List<Change.Schema> samples) {
        Rules then = published.revision().rules();
        List<SourceSchema> known = Stream.concat(
                        published.decided().catalog().schemas().stream(),
                        samples.stream().map(Change.Schema::schema))
                .toList();
        Function<TableProfile, TableProfile> remask = Function.identity();
        for (SourceSpec source : pipeline.sources()) {
            List<String> was = then.masksOf(source.name());
            if (!was.equals(pipeline.rules().masksOf(source.name()))
                    && !UnreadColumns.haveAllNewMasks(
                            pipeline.masking().of(source),
                            was,
                            published.decided().catalog().schemas())) {
                remask = remask.andThen(
                        new Remasker(pipeline.masking().of(source).withKnownSchemas(known))::remask);
            }
        }
        List<TableProfile> stored = published.decided().profiles();
        return stored.stream().map(remask).toList().equals(stored)
                ? published
                : published.restore().remask(remask::apply);
    }
}
