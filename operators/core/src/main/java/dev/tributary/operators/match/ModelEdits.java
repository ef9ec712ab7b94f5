package dev.tributary.operators.match;

import com.google.common.collect.Streams;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.rule.Cleaning;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Follows an edit of the model, and opens the columns of the source tables that pins have moved within it. */
final class ModelEdits {
    private ModelEdits() {}

    /**
     * Call it after the pins of tables have been carried out. A column keeps its place if the model still has that.
     *
     * @param editable the schemas whose places may change
     */
    static void apply(DecisionDraft draft, DecisionDraft before, Predicate<DraftEntry> editable) {
        Rules now = draft.rules();

        Streams.forEachPair(draft.entries().stream(), before.entries().stream(), (entry, was) -> {
            DeclaredTable table =
                    now.table(entry.target()).map(TableRule::declared).orElse(null);
            if (table != null && editable.test(entry) && !premises(entry, now).equals(premises(was, before.rules()))) {

                entry.placements()
                        .values()
                        .removeIf(placed -> placed.status() != Decision.Status.PINNED
                                && (placed.proposal() != null
                                        || table.column(placed.column()).isEmpty()));
            }
        });
    }

    /** Whether an edit is a reason to match the tables that were left out again. */
    static boolean mayMakeRoom(Rules before, Rules after) {
        return !before.equals(after)
                && (!before.views().equals(after.views())
                        || !new PlacementRules(before)
                                .changedIn(new PlacementRules(after))
                                .isEmpty());
    }

    /** What decides which of the model's columns are open to a source table. */
    private static List<Object> premises(DraftEntry entry, Rules rules) {
        Optional<TableRule> rule = rules.table(entry.target());
        return List.of(
                entry.target(),
                rule.map(TableRule::declared).map(PlacementRules::declaration),
                rule.map(each -> each.cleaning().derive().stream()
                        .map(Cleaning.Derivation::column)
                        .toList()),
                Pins.table(entry.table(), rules).isPresent());
    }
}
