package dev.tributary.operators.match;

import static java.util.stream.Collectors.toSet;

import dev.tributary.operators.expression.Derivations;
import dev.tributary.operators.match.DecisionDraft.Member;
import dev.tributary.state.mapping.Decision.Status;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.TableRule;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Carries out the pins of one warehouse table's columns that an edit adds, changes or removes. */
final class ColumnPinEdits {
    private final DecisionDraft draft;
    private final DecisionDraft before;
    private final String table;
    private final Optional<TableRule> rule;
    private final Predicate<DraftEntry> editable;
    /** Where the new rules pin each column. */
    private final Map<Member, String> pins = new LinkedHashMap<>();

    /** @param editable the schemas whose pins may have changed */
    ColumnPinEdits(DecisionDraft draft, DecisionDraft before, String table, Predicate<DraftEntry> editable) {
        this.draft = draft;
        this.before = before;
        this.table = table;
        this.rule = draft.rules().table(table);
        this.editable = editable;
    }

    /** Renames columns, and opens the source columns that are to move or have lost their pins. */
    void release() {
        draft.entriesIn(table).forEach(this::resolve);
        draft.columnsOf(table).forEach(this::rename);
        draft.columnsOf(table).forEach((name, members) -> {
            List<Member> arriving = pins.keySet().stream()
                    .filter(member -> name.equals(pins.get(member)) && !members.contains(member))
                    .toList();
            // The others were matched with the first, so they are in doubt if something else takes its place.
            boolean replaced = !arriving.isEmpty() && leaves(members.get(0), name);
            boolean derived = rule.filter(each -> Derivations.adds(each, name)).isPresent();
            members.stream()
                    .filter(member -> pins.containsKey(member)
                            ? leaves(member, name)
                            : member.pinned()
                                    || derived
                                    || (replaced && editable.test(member.entry()))
                                    || arriving.stream()
                                            .anyMatch(other -> other.entry().equals(member.entry())))
                    .toList()
                    .forEach(draft::open);
        });
    }

    /** Puts the pinned columns in their places. */
    void pin() {
        pins.forEach((member, name) -> {
            member.entry().placements().entrySet().stream()
                    .filter(placed -> placed.getKey() != member.index()
                            && placed.getValue().column().equals(name))
                    .map(placed -> new Member(member.entry(), placed.getKey()))
                    .toList()
                    .forEach(draft::open);
            draft.set(member, name, Status.PINNED, null, 1, "pinned");
        });
    }

    boolean pins(Member member) {
        return pins.containsKey(member);
    }

    private boolean leaves(Member member, String name) {
        return pins.containsKey(member) && !name.equals(pins.get(member));
    }

    /** A pin that was there before stays with the source column that it held, even if another has its name by now. */
    private void resolve(DraftEntry entry) {
        if (!editable.test(entry)) {
            entry.placements().forEach((index, placement) -> {
                if (placement.status() == Status.PINNED) {
                    pins.put(new Member(entry, index), placement.column());
                }
            });
            return;
        }
        TableVersions history = new TableVersions(
                draft.entriesOf(entry.table()).map(DraftEntry::schema).toList());
        history.pins(columnRules(rule).toList(), entry.schema(), (column, pin) -> held(entry, pin))
                .forEach((index, column) -> pins.put(new Member(entry, index), column.name()));
    }

    /** The lineages that a pin held before the edit. */
    private Set<String> held(DraftEntry entry, String pin) {
        if (!Pins.reaches(pin, entry.table())) {
            return Set.of();
        }
        Set<String> lineages = new HashSet<>();
        before.entriesOf(entry.table()).forEach(then -> {
            Set<String> names = columnRules(before.rules().table(then.target()))
                    .filter(column -> column.from().contains(pin))
                    .map(ColumnRule::name)
                    .collect(toSet());
            then.placements().forEach((index, placement) -> {
                if (placement.status() == Status.PINNED && names.contains(placement.column())) {
                    lineages.add(then.schema().columns().get(index).lineage());
                }
            });
        });
        return lineages;
    }

    private void rename(String name, List<Member> members) {
        if (rule.map(TableRule::declared).isPresent()
                || columnRules(rule).anyMatch(column -> column.name().equals(name))
                || !members.stream().map(Member::entry).allMatch(editable)) {
            return;
        }
        List<RenameDetector.Member> views = members.stream()
                .map(member -> new RenameDetector.Member(
                        member.pinned(),
                        pins.get(member),
                        Pins.sameName(member.column().source().name(), name)))
                .toList();
        Member first = members.get(0);
        Optional<String> pinned = RenameDetector.byPins(views)
                .filter(other -> !draft.columnsOf(table).containsKey(other));
        if (pinned.isPresent()) {
            draft.renameColumn(table, name, pinned.get());
        } else if (RenameDetector.reverts(views)) {
            Set<String> taken = draft.columnsOf(table).keySet();
            String own = Naming.column(
                    first.column().source().name(),
                    first.entry().table().source(),
                    candidate -> (candidate.equals(name) || !taken.contains(candidate))
                            && !pins.containsValue(candidate)
                            && rule.filter(each -> Derivations.adds(each, candidate))
                                    .isEmpty());
            draft.renameColumn(table, name, own);
            if (RenameDetector.hasFollowers(views)) {
                draft.set(first, own, Status.NEW, null, 0, ColumnPlacer.FIRST_SOURCE);
            }
        }
    }

    private static Stream<ColumnRule> columnRules(Optional<TableRule> table) {
        return table.stream().flatMap(each -> each.columns().stream());
    }
}
