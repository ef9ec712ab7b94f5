package dev.tributary.state.mapping;

import dev.tributary.state.change.TableId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a source schema is mapped as it is, for people to read.
 *
 * @param scores against the node that it joined or, if it founded one, the nearest; null if there was none
 * @param columns one for each column of the schema, in its order
 */
public record Decision(
        long schemaId,
        TableId table,
        String target,
        @Nullable Scores scores,
        String why,
        List<Placement> columns) {
    public Decision {
        columns = List.copyOf(columns);
    }

    /**
     * Where one source column went.
     *
     * @param proposal for {@link Status#PROPOSED} and {@link Status#REJECTED}, the warehouse column that it is like
     */
    public record Placement(
            String source,
            String column,
            Status status,
            @Nullable String proposal,
            double score,
            String why) {

        /** The warehouse column that it may belong in, unless a person has rejected that. */
        public @Nullable String openProposal() {
            return status == Status.REJECTED ? null : proposal;
        }
    }

    /** How a source column came by its warehouse column. */
    public enum Status {
        /** It has a column of its own. */
        NEW,
        /** It shares a column whose meaning and coding it certainly has. */
        ACCEPTED,
        /** It has a column of its own until a pin confirms the proposal. */
        PROPOSED,
        PINNED,
        /** It has a column of its own, because a person has rejected the proposal. */
        REJECTED
    }
}
