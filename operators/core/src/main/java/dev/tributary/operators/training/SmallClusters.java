package dev.tributary.operators.training;

import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.state.model.Clustering;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The center of a cluster of one row is that row, and would stay in the model after the source has deleted it. */
final class SmallClusters {
    /** In standard deviations. */
    private static final double STEP = 0.25;

    private SmallClusters() {}

    /** Rounds the centers of the clusters that few of the sample's rows are in. */
    static Clustering blurred(Clustering clustering, int[] labels) {
        int[] rows = new int[clustering.centers().size()];
        Arrays.stream(labels).forEach(label -> rows[label]++);
        List<List<Double>> centers = IntStream.range(0, rows.length)
                .mapToObj(cluster ->
                        rows[cluster] >= MatchParameters.DEFAULT.profiles().sharedRows()
                                ? clustering.centers().get(cluster)
                                : clustering.centers().get(cluster).stream()
                                        .map(coordinate -> Math.round(coordinate / STEP) * STEP)
                                        .toList())
                .toList();
        return new Clustering(clustering.features(), centers, clustering.sse());
    }
}
