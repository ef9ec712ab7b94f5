package dev.tributary.operators.match;

import dev.tributary.state.mapping.Edit;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Brings the decisions under edited rules. Only what the edit names is decided again. */
final class Reviser {
    private Reviser() {}

    /**
     * Changes {@code draft}, and returns the log with this edit added.
     *
     * @param before the same decisions under the rules that they were made by
     */
    static EditLog revise(DecisionDraft draft, DecisionDraft before, EditLog log) {
        PlacementRules then = new PlacementRules(before.rules());
        PlacementRules now = new PlacementRules(draft.rules());
        if (then.changedIn(now).isEmpty()) {
            return log;
        }
        List<Edit> undone = log.takenBack(then, now);
        Set<DraftEntry> restored = undone.isEmpty() ? Set.of() : EditReverter.apply(draft, before, undone);
        Predicate<DraftEntry> editable = entry -> !restored.contains(entry);
        if (!draft.entries().stream().allMatch(restored::contains)) {
            TablePinEdits.apply(draft, before.rules(), editable);
            SeparationEdits.partTables(draft);
            ModelEdits.apply(draft, before, editable);
            EvidenceEdits evidence = new EvidenceEdits(draft, before, editable);
            if (!then.sameOntology(now)) {
                evidence.mergeTables();
            }
            for (String table : draft.tables()) {
                ColumnPinEdits pins = new ColumnPinEdits(draft, before, table, editable);
                pins.release();
                evidence.moveColumns(table, pins::pins);
                pins.pin();
            }
            LikeEdits.apply(draft);
            SeparationEdits.partColumns(draft);
        }
        return log.with(then, now, before.decisions(), draft.settle());
    }

    /** Places the open columns of a draft whose rules have not changed. */
    static void placeOpen(DecisionDraft draft, DecisionDraft before) {
        for (String table : draft.tables()) {
            ColumnPinEdits pins = new ColumnPinEdits(draft, before, table, entry -> true);
            pins.release();
            pins.pin();
        }
        draft.settle();
    }
}
