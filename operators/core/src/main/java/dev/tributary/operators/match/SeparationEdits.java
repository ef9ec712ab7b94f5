package dev.tributary.operators.match;

import dev.tributary.operators.match.DecisionDraft.Member;
import dev.tributary.state.change.TableId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Parts what has been merged unasked although a person has rejected it. That happens when the decision was made on
 * another warehouse, whose samples left more doubt. The later of the two leaves, unless it is pinned.
 */
final class SeparationEdits {

    private SeparationEdits() {}

    static void partTables(DecisionDraft draft) {
        Separations separations = new Separations(draft.rules());
        Set<TableId> leaving = new HashSet<>();
        for (String name : draft.tables()) {
            List<TableId> staying = new ArrayList<>();
            draft.entriesIn(name).map(DraftEntry::table).distinct().forEach(table -> {
                boolean parted = Pins.table(table, draft.rules()).isEmpty()
                        && staying.stream().anyMatch(other -> separations.between(table, other));
                (parted ? leaving : staying).add(table);
            });
        }
        TablePinEdits.decideAgain(draft, leaving);
    }

    static void partColumns(DecisionDraft draft) {
        Separations separations = new Separations(draft.rules());
        for (String table : draft.rules().separations().isEmpty() ? List.<String>of() : draft.tables()) {
            draft.columnsOf(table).forEach((name, members) -> {
                List<Member> staying = new ArrayList<>();
                for (Member member : members) {
                    if (!member.entry().placements().containsKey(member.index())) {
                        continue;
                    }
                    ProfiledColumn column = member.column();
                    if (!member.pinned()
                            && (separations.between(column, table, name)
                                    || staying.stream()
                                            .anyMatch(other -> separations.between(column, other.column())))) {
                        draft.part(member, Separations.REASON);
                    } else {
                        staying.add(member);
                    }
                }
            });
        }
    }
}
