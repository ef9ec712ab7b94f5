package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.match.DecisionDraft.Member;
import dev.tributary.operators.ontology.Meaning;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.mapping.Decision.Status;
import dev.tributary.state.rule.ColumnRule;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the edits that change what the matcher sees: a column's {@code values}, {@code missing} or {@code scale}, a
 * source's {@code timezone}, and the ontology. The matcher is asked under the old rules and under the new. A decision
 * changes only where the edit concerns it and the two answers differ, so never because the matcher itself is newer.
 */
final class EvidenceEdits {
    private final DecisionDraft draft;
    private final DecisionDraft before;
    private final Predicate<DraftEntry> editable;
    private final Map<Long, DraftEntry> earlier = new HashMap<>();
    /** The source columns that the edit concerns. */
    private final Set<ColumnId> concerned = new HashSet<>();

    /** A source column in one schema, under either set of rules. */
    private record ColumnId(long schema, int index) {
        static ColumnId of(ProfiledColumn column) {
            return new ColumnId(column.profile().schema().id(), column.index());
        }
    }

    EvidenceEdits(DecisionDraft draft, DecisionDraft before, Predicate<DraftEntry> editable) {
        this.draft = draft;
        this.before = before;
        this.editable = editable;
        before.entries().forEach(entry -> earlier.put(entry.schema().id(), entry));
        for (DraftEntry entry : draft.entries()) {
            for (ProfiledColumn column : entry.columns()) {
                if (!reading(column).equals(reading(earlier(entry).columns().get(column.index())))) {
                    concerned.add(ColumnId.of(column));
                }
            }
        }
    }

    /** Moves a table that stood apart into an earlier one, if new terms show that it belongs there. */
    void mergeTables() {
        DataNodes then = before.nodes();
        DataNodes now = draft.nodes();
        Map<TableId, String> moved = new HashMap<>();
        for (DraftEntry entry : draft.entries()) {
            if (editable.test(entry)
                    && now.named(entry.target()).isEmpty()
                    && !moved.containsKey(entry.table())
                    && draft.rules().table(entry.target()).isEmpty()) {
                now.fitting(entry.table(), entry.columns())
                        .filter(found -> fitsAnew(entry, found.node(), then))
                        .findFirst()
                        .ifPresent(found -> {
                            moved.put(entry.table(), found.node().name());
                            entry.explain(found.scores(), DataNodes.counterparts(found, entry.columns()));
                        });
            }
            String target = moved.get(entry.table());
            if (target != null) {
                draft.move(entry, target);
            }
            entry.join(now);
            earlier(entry).join(then);
        }
    }

    private boolean fitsAnew(DraftEntry entry, DataNode node, DataNodes then) {
        List<DraftEntry> there = draft.entriesIn(node.name()).toList();
        if (there.isEmpty()) {
            // A table of the model that nothing fills yet.
            return renamedInOntology(entry);
        }
        DataNode was = then.named(earlier(there.get(0)).target()).orElse(null);
        return was != null
                && there.stream()
                        .noneMatch(other ->
                                other.table().source().equals(entry.table().source()))
                && TableComparison.of(entry.table(), earlier(entry).columns(), was, then.ontology())
                                .obstacle()
                        != null
                && Stream.concat(Stream.of(entry), there.stream()).anyMatch(this::renamedInOntology);
    }

    private boolean renamedInOntology(DraftEntry entry) {
        String title = ProfiledColumn.title(entry.table());
        return !reading(Name.of(title, draft.ontology())).equals(reading(Name.of(title, before.ontology())))
                || entry.columns().stream().anyMatch(column -> concerned.contains(ColumnId.of(column)));
    }

    /** @param pinned the columns that the new rules pin, which are not moved here */
    void moveColumns(String table, Predicate<Member> pinned) {
        Set<String> recoded = new HashSet<>();
        draft.columnsOf(table).forEach((name, members) -> {
            Member first = members.get(0);
            Member was = new Member(earlier(first.entry()), first.index());
            if (!PlacementRules.recoding(rule(draft, first)).equals(PlacementRules.recoding(rule(before, was)))) {
                recoded.add(name);
            }
        });
        List<DraftEntry> entries = draft.entriesIn(table).toList();
        if (recoded.isEmpty()
                && entries.stream()
                        .flatMap(entry -> entry.columns().stream())
                        .noneMatch(column -> concerned.contains(ColumnId.of(column)))) {
            return;
        }
        // Columns that pins move are left out on both sides, so that their moves change no answer.
        Map<DraftEntry, Set<Integer>> placed = new HashMap<>();
        entries.forEach(entry -> placed.put(entry, Set.copyOf(entry.placements().keySet())));
        DataNodes then = before.nodes();
        DataNodes now = draft.nodes();
        for (DraftEntry entry : entries) {
            Map<Integer, Match> was = accepted(earlier(entry), then);
            Map<Integer, Match> is = accepted(entry, now);
            for (int index :
                    editable.test(entry) ? List.copyOf(entry.placements().keySet()) : List.<Integer>of()) {
                Member member = new Member(entry, index);
                if (!pinned.test(member) && entry.placements().containsKey(index)) {
                    now.named(table)
                            .ifPresent(node -> reconsider(member, node, was.get(index), is.get(index), recoded));
                }
            }
            entry.join(now);
            earlier(entry).join(then, requireNonNull(placed.get(entry))::contains);
        }
    }

    private void reconsider(
            Member member, DataNode node, @Nullable Match was, @Nullable Match is, Set<String> recoded) {
        ProfiledColumn column = member.column();
        Predicate<MergedColumn> named = slot -> recoded.contains(slot.name())
                || Stream.concat(Stream.of(column), slot.members().stream())
                        .anyMatch(each -> concerned.contains(ColumnId.of(each)));
        Optional<MergedColumn> home = node.slot(member.placement().column());
        // A column follows its own earlier schemas, and stays where a rule has been written for its values.
        if (home.filter(slot ->
                        slot.fedBy(column.table()) || slot.ruleFor(column).recodes())
                .isPresent()) {
            return;
        }
        if (is != null
                && !home.equals(Optional.of(is.pair().slot()))
                && !Objects.equals(firstMember(was), firstMember(is))) {
            MergedColumn slot = is.pair().slot();
            if (named.test(slot)
                    && slot.admits(column)
                    && member.entry().placements().values().stream()
                            .noneMatch(other -> other.column().equals(slot.name()))) {
                draft.openEverywhere(member);
                draft.set(
                        member,
                        slot.name(),
                        Status.ACCEPTED,
                        null,
                        TableComparison.round(is.pair().score()),
                        is.why());
                return;
            }
        }
        if (is == null && home.filter(named).isPresent()) {
            Optional<String> conflict = Conflicts.between(column, home.get(), draft.ontology());
            if (conflict.isPresent()) {
                draft.part(member, conflict.get());
            } else if (was != null) {
                draft.openEverywhere(member);
            }
        }
    }

    /** By the column's index, the matches that would be accepted among the schemas that have joined so far. */
    private static Map<Integer, Match> accepted(DraftEntry entry, DataNodes nodes) {
        Map<Integer, Match> accepted = new HashMap<>();
        nodes.named(entry.target()).stream()
                .flatMap(node ->
                        TableComparison.settled(entry.table(), entry.columns(), node, nodes.ontology())
                                .matches()
                                .stream())
                .filter(Match::accepted)
                .forEach(match -> accepted.put(match.pair().column().index(), match));
        return accepted;
    }

    private static @Nullable ColumnId firstMember(@Nullable Match match) {
        return match == null ? null : ColumnId.of(match.pair().slot().firstMember());
    }

    private static @Nullable ColumnRule rule(DecisionDraft draft, Member member) {
        return draft.rules().table(member.entry().target()).stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.name().equals(member.placement().column()))
                .findFirst()
                .orElse(null);
    }

    private DraftEntry earlier(DraftEntry entry) {
        return requireNonNull(earlier.get(entry.schema().id()));
    }

    /** What the rules make of a column, apart from its values. */
    private static List<Object> reading(ProfiledColumn column) {
        return List.of(
                column.lacksZone(),
                Stream.concat(column.names().stream(), Stream.ofNullable(column.description()))
                        .map(EvidenceEdits::reading)
                        .toList());
    }

    /** What the ontology makes of a name. That its concepts have gained other terms is no difference. */
    private static List<?> reading(Name name) {
        Meaning meaning = name.listed();
        return Arrays.asList(
                meaning == null ? null : List.of(links(meaning.concept()), meaning.certainty()),
                name.phrases().stream()
                        .map(phrase -> phrase.concept() == null ? phrase.words() : links(phrase.concept()))
                        .toList());
    }

    private static List<?> links(Concept concept) {
        return List.of(concept.name(), concept.broader(), concept.related());
    }
}
