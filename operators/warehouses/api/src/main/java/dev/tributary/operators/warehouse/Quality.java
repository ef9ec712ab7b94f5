package dev.tributary.operators.warehouse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What in the published data may need a person's attention. */
public record Quality(
        long read, long filtered, long quarantined, long keptApart, long schemaChanges, List<OfModel> models) {
    public Quality {
        models = List.copyOf(models);
    }

    /**
     * A table's model. What belongs to an optimizer that the table lacks is null.
     *
     * @param clusterError the mean squared distance of the sample's rows from their centers, in scaled units
     */
    public record OfModel(
            String table,
            @Nullable Double retained,
            @Nullable Double retainedHeldOut,
            @Nullable Integer clusters,
            @Nullable Double clusterError) {}
}
