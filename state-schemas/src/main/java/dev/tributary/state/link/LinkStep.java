package dev.tributary.state.link;

import dev.tributary.state.row.Member;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.row.Stamp;
import java.util.List;

/** What reaches the operator that turns rows and their candidate pairs into entities. */
public sealed interface LinkStep {
    String table();

    /** A row comes, changes or goes. If it is the version that came last, its entity is only to be worked out again. */
    record OfRow(Member member) implements LinkStep {
        @Override
        public String table() {
            return member.group().table();
        }
    }

    /**
     * A block has begun or ceased to hold two rows that are alike.
     *
     * @param exact as in {@link BlockChange}
     */
    record OfPair(String table, RowPair pair, boolean exact, boolean added, Stamp stamp) implements LinkStep {}

    /** At the coming barrier the pairs will be incomplete, so no entity is to change, and these sources must wait. */
    record Pause(String table, List<String> sources, String reason) implements LinkStep {}
}
