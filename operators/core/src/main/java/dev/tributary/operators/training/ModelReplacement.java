package dev.tributary.operators.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.tributary.operators.cluster.ClusteringProblem;
import dev.tributary.operators.cluster.Labeller;
import dev.tributary.operators.numeric.NumericColumn;
import dev.tributary.operators.reduce.Reduction;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.model.Clustering;
import dev.tributary.state.model.Explanation;
import dev.tributary.state.model.Feature;
import dev.tributary.state.model.Model;
import dev.tributary.state.model.Selection;
import dev.tributary.state.model.Subset;
import dev.tributary.state.serializer.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides between a table's current model and what a training found. A new model rewrites stored rows
 * and changes a view, so it has to be clearly better.
 */
final class ModelReplacement {
    /** The share of variance by which the current columns may fall short, since samples vary. */
    private static final double RETAINED_SLACK = 0.005;

    private static final double NOTABLE_RETENTION_CHANGE = 0.01;
    private static final double CLEARLY_FEWER_COLUMNS = 0.9;
    private static final double CLEARLY_LESS_ERROR = 0.98;
    private static final double CLEARLY_MORE_SILHOUETTE = 0.02;

    private final TargetTable table;
    private final Map<String, NumericColumn> columns = new LinkedHashMap<>();
    private final int rows;
    private final @Nullable Model current;

    /**
     * The current model's clustering, even if it is a draft or no longer fits, so that new clusters can keep its
     * labels.
     */
    private final @Nullable Clustering previous;

    ModelReplacement(TargetTable table, List<NumericColumn> sample, @Nullable Model model) {
        this.table = table;
        sample.forEach(column -> columns.put(column.name(), column));
        rows = sample.get(0).size();
        current = model != null && model.fits(table) && !model.draft() ? model : null;
        previous = model == null ? null : model.clustering();
    }

    Selection selection(Reduction reduction, Subset found) {
        Selection held = current == null ? null : current.selection();
        if (held != null && table.optimization().storesCore()) {
            // The stored rows lack the other columns, so these stand. Their figures follow the data.
            Selection now = reduction.measured(held);
            return Math.abs(now.retained() - held.retained()) < NOTABLE_RETENTION_CHANGE ? held : now;
        }
        Selection challenger = reduction.selection(found);
        if (held == null || !participants(held).equals(participants(challenger))) {
            return challenger;
        }
        double keep = requireNonNull(table.optimization().reduce()).keep();
        double unseen = requireNonNull(reduction.measured(held).retainedHeldOut());
        boolean enough = unseen >= keep - Math.min(RETAINED_SLACK, (1 - keep) / 10) - 1e-7;
        boolean categoriesFollow = held.dropped().equals(challenger.dropped())
                || reduction.explain(held).stream()
                        .allMatch(dropped ->
                                columns.containsKey(dropped.column()) || dropped.explained() >= keep - RETAINED_SLACK);
        boolean lean =
                challenger.kept().size() > CLEARLY_FEWER_COLUMNS * held.kept().size();
        return enough && categoriesFollow && lean ? held : challenger;
    }

    /** {@code found} may be in other columns than {@code selection}, if the current selection has stood. */
    Clustering clustering(Clustering found, @Nullable Selection selection) {
        List<String> names = selection == null ? names(found) : numbers(selection);
        ClusteringProblem grouping = ClusteringProblem.standardized(columns(names));
        Clustering best = names.equals(names(found)) ? found : grouping.clustering(labels(found), size(found));
        if (previous == null) {
            return SmallClusters.blurred(best, labels(best));
        }
        int[] before = labels(previous);
        if (current != null) {
            Clustering refined = grouping.clustering(before, size(previous));
            if (size(refined) == size(best) ? refined.sse() <= best.sse() : keepsItsK(grouping, refined, best)) {
                best = refined;
            }
            if (names.equals(names(previous))
                    && size(best) == size(previous)
                    && blurredSse(grouping, best) + 1e-9 >= CLEARLY_LESS_ERROR * grouping.sse(previous, before)) {
                return previous;
            }
        }
        Clustering numbered = ClusterNumbering.like(before, best, labels(best));
        return SmallClusters.blurred(numbered, labels(numbered));
    }

    List<NumericColumn> features(Clustering clustering) {
        return columns(names(clustering));
    }

    /** The explanation is worked out only for a new model. */
    Model model(
            @Nullable Selection selection,
            @Nullable Clustering clustering,
            Supplier<Explanation> explanation,
            boolean draft) {
        if (current != null
                && Objects.equals(selection, current.selection())
                && Objects.equals(clustering, current.clustering())) {
            return current;
        }
        String content = Json.write(new Model("", table, rows, selection, clustering, Explanation.NONE, draft));
        String id = Hashing.sha256().hashString(content, UTF_8).toString().substring(0, 16);
        return new Model(id, table, rows, selection, clustering, explanation.get(), draft);
    }

    /** The error as the model would be stored, which is how the current one is measured. */
    private double blurredSse(ClusteringProblem grouping, Clustering clustering) {
        int[] labels = labels(clustering);
        return grouping.sse(SmallClusters.blurred(clustering, labels), labels);
    }

    private boolean keepsItsK(ClusteringProblem grouping, Clustering refined, Clustering challenger) {
        return requireNonNull(table.optimization().cluster()).k() == null
                && size(refined) <= grouping.mostClusters()
                && grouping.silhouette(challenger) < grouping.silhouette(refined) + CLEARLY_MORE_SILHOUETTE;
    }

    private int[] labels(Clustering clustering) {
        return new Labeller(clustering).labels(List.copyOf(columns.values()));
    }

    /** The kept numbers that vary, or all of them if none does. */
    private List<String> numbers(Selection selection) {
        List<NumericColumn> kept =
                columns(selection.kept().stream().filter(columns::containsKey).toList());
        return NumericColumn.names(Reduction.varying(kept).isEmpty() ? kept : Reduction.varying(kept));
    }

    private List<NumericColumn> columns(List<String> names) {
        return names.stream().map(name -> requireNonNull(columns.get(name))).toList();
    }

    private static Set<String> participants(Selection selection) {
        return Stream.concat(selection.kept().stream(), selection.dropped().stream())
                .collect(Collectors.toSet());
    }

    private static List<String> names(Clustering clustering) {
        return clustering.features().stream().map(Feature::name).toList();
    }

    private static int size(Clustering clustering) {
        return clustering.centers().size();
    }
}
