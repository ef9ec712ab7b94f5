package dev.tributary.operators.match;

import dev.tributary.operators.match.DecisionDraft.Member;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Decision.Placement;
import java.util.List;
import java.util.Optional;

/** After an edit, brings the tables of each source with {@code like} to where their originals now are. Pins still count. */
final class LikeEdits {
    private LikeEdits() {}

    static void apply(DecisionDraft draft) {
        for (DraftEntry entry : draft.entries()) {
            TableId original = draft.rules().original(entry.table());
            List<DraftEntry> shapes = draft.entriesOf(original).toList();
            if (original.equals(entry.table()) || shapes.isEmpty()) {
                continue;
            }
            String target = shapes.get(0).target();
            if (!entry.target().equals(target)
                    && Pins.table(entry.table(), draft.rules()).isEmpty()) {
                draft.move(entry, target);
                entry.explain(null, "like " + original);
            }
            if (entry.target().equals(target)) {
                List.copyOf(entry.placements().keySet()).stream()
                        .map(index -> new Member(entry, index))
                        .filter(member -> !member.pinned() && strays(member, shapes))
                        .toList()
                        .forEach(draft::open);
            }
        }
    }

    /** Whether the original has a column of its name that is elsewhere, or is about to be decided again. */
    private static boolean strays(Member member, List<DraftEntry> shapes) {
        String name = member.column().source().name();
        Optional<DraftEntry> latest = shapes.stream()
                .filter(shape -> shape.schema().columnNames().contains(name))
                .reduce((earlier, later) -> later);
        if (latest.isEmpty()) {
            return false;
        }
        Placement theirs = latest.get()
                .placements()
                .get(latest.get().schema().columnNames().indexOf(name));
        return theirs == null || !theirs.column().equals(member.placement().column());
    }
}
