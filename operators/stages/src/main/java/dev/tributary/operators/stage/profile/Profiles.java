package dev.tributary.operators.stage.profile;

import dev.tributary.operators.match.Redactor;
import dev.tributary.state.change.Change;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.serializer.StateTypes;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;

/** The profile stage: sketches each schema that a source announces. */
public final class Profiles {
    private Profiles() {}

    /** Passes over the schemas of the survey, which the dictionary already has. */
    public static DataStream<TableProfile> of(
            DataStream<Change> changes, List<TableProfile> survey, Redactor redactor) {
        Set<Long> surveyed =
                survey.stream().map(profile -> profile.schema().id()).collect(Collectors.toSet());
        return changes.flatMap(new Sketch(surveyed, redactor), StateTypes.of(TableProfile.class))
                .setParallelism(changes.getParallelism())
                .uid("profile")
                .name("Profile schemas");
    }

    private record Sketch(Set<Long> surveyed, Redactor redactor) implements FlatMapFunction<Change, TableProfile> {

        @Override
        public void flatMap(Change change, Collector<TableProfile> out) {
            if (change instanceof Change.Schema schema
                    && !surveyed.contains(schema.schema().id())) {
                out.collect(redactor.profile(schema));
            }
        }
    }
}
