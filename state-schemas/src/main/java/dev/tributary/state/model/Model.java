package dev.tributary.state.model;

import dev.tributary.state.mapping.TargetTable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the optimizers found for one table.
 *
 * @param id equal only for models that select and label alike
 * @param trainedFor the table as it was defined during training
 * @param draft whether it comes from the first rows of a load. It only labels, and the next training replaces it.
 */
public record Model(
        String id,
        TargetTable trainedFor,
        int sampleRows,
        @Nullable Selection selection,
        @Nullable Clustering clustering,
        Explanation explanation,
        boolean draft) {
    public Model {
        explanation = explanation == null ? Explanation.NONE : explanation;
    }

    public Model(
            String id,
            TargetTable trainedFor,
            int sampleRows,
            @Nullable Selection selection,
            @Nullable Clustering clustering) {
        this(id, trainedFor, sampleRows, selection, clustering, Explanation.NONE, false);
    }

    /** Whether the model still applies to the table. */
    public boolean fits(TargetTable table) {
        return carriesOver(trainedFor, table);
    }

    /**
     * Whether a model of {@code then} applies to {@code now}: the rules are the same, and each column that could
     * take part still can, in the same way and under the same name and slot.
     */
    private static boolean carriesOver(TargetTable then, TargetTable now) {
        return now.optimization().equals(then.optimization())
                && IntStream.range(0, then.columns().size())
                        .filter(slot -> Role.of(then, slot) != Role.NONE)
                        .allMatch(slot -> now.slot(then.columns().get(slot).name()) == slot
                                && Role.of(now, slot) == Role.of(then, slot));
    }

    /** Whether the step from {@code then} to {@code now} ends a model under which columns may not have been stored. */
    public static boolean needsRowsAgain(TargetTable then, TargetTable now) {
        return then.optimization().storesCore() && !carriesOver(then, now);
    }

    /** The columns that {@code t_core} leaves out. */
    public List<String> dropped() {
        return selection == null ? List.of() : selection.dropped();
    }

    /** The columns that hold NULL in the table while this model is installed. */
    public List<String> unstored() {
        return trainedFor.optimization().storesCore() ? dropped() : List.of();
    }
}
