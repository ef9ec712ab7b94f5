package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.Decision.Placement;
import dev.tributary.state.mapping.Decision.Status;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An editable copy of the dictionary's decisions, on which a revision works. Each step of the revision moves the source
 * columns that it concerns, or <em>opens</em> them, which means that they have no place. {@link #settle} then has the
 * matcher place the open ones. Every other decision stays as it was.
 */
final class DecisionDraft {
    private final Rules rules;
    private final Ontology ontology;
    private final List<DraftEntry> entries = new ArrayList<>();

    /** By each proposed column, the first member of the column that it was proposed for before the revision. */
    private final Map<Member, Member> counterparts = new HashMap<>();

    /** A source column of one schema. */
    record Member(DraftEntry entry, int index) {
        ProfiledColumn column() {
            return entry.columns().get(index);
        }

        Placement placement() {
            return requireNonNull(entry.placements().get(index));
        }

        boolean pinned() {
            return placement().status() == Status.PINNED;
        }

        /** Whether both are one column of one source table, in the same or another of its schemas. */
        boolean sameColumn(Member other) {
            SourceColumn a = column().source();
            SourceColumn b = other.column().source();
            return entry.table().equals(other.entry.table())
                    && ((a.unit().equals(b.unit()) && Pins.sameName(a.name(), b.name()))
                            || a.label().equals(b.label())
                            || (!a.lineage().isEmpty() && a.lineage().equals(b.lineage())));
        }
    }

    /** @param ontology that of the rules, with no learned terms */
    DecisionDraft(Rules rules, Ontology ontology, List<Decision> decisions, Function<Long, TableProfile> profiles) {
        this.rules = rules;
        this.ontology = ontology;
        decisions.forEach(
                decision -> entries.add(new DraftEntry(profiles.apply(decision.schemaId()), decision, ontology)));
        for (String table : tables()) {
            Map<String, List<Member>> columns = columnsOf(table);
            columns.values().stream().flatMap(List::stream).forEach(member -> {
                List<Member> proposed = columns.get(member.placement().proposal());
                if (proposed != null) {
                    counterparts.put(member, proposed.get(0));
                }
            });
        }
    }

    Rules rules() {
        return rules;
    }

    Ontology ontology() {
        return ontology;
    }

    /** In the order in which they were admitted. */
    List<DraftEntry> entries() {
        return entries;
    }

    List<String> tables() {
        return entries.stream().map(DraftEntry::target).distinct().toList();
    }

    Stream<DraftEntry> entriesIn(String table) {
        return entries.stream().filter(entry -> entry.target().equals(table));
    }

    Stream<DraftEntry> entriesOf(TableId table) {
        return entries.stream().filter(entry -> entry.table().equals(table));
    }

    /** The members of each column of a warehouse table, oldest first. */
    Map<String, List<Member>> columnsOf(String table) {
        Map<String, List<Member>> columns = new LinkedHashMap<>();
        entriesIn(table)
                .forEach(entry -> entry.placements()
                        .forEach((index, placement) -> columns.computeIfAbsent(
                                        placement.column(), name -> new ArrayList<>())
                                .add(new Member(entry, index))));
        return columns;
    }

    /** The members that share a warehouse column with this one, which is among them. */
    List<Member> sharingColumnWith(Member member) {
        String column = member.placement().column();
        return entriesIn(member.entry().target())
                .flatMap(entry -> entry.placements().entrySet().stream()
                        .filter(placed -> placed.getValue().column().equals(column))
                        .map(placed -> new Member(entry, placed.getKey())))
                .toList();
    }

    /** An empty set of nodes, with a fresh copy of the ontology that has no learned terms. */
    DataNodes nodes() {
        return new DataNodes(rules, new Ontology(ontology.concepts(), List.of()));
    }

    /** No column may be open. */
    List<Decision> decisions() {
        return entries.stream().map(DraftEntry::decision).toList();
    }

    void renameColumn(String table, String from, String to) {
        entriesIn(table)
                .forEach(entry -> entry.placements()
                        .replaceAll((index, was) -> new Placement(
                                was.source(),
                                was.column().equals(from) ? to : was.column(),
                                was.status(),
                                from.equals(was.proposal()) ? to : was.proposal(),
                                was.score(),
                                was.why())));
    }

    /** Takes a column out of its place. If it carried the proposal for its warehouse column, the next member does now. */
    void open(Member member) {
        Placement was = member.entry().placements().get(member.index());
        if (was != null && was.proposal() != null) {
            sharingColumnWith(member).stream()
                    .filter(other -> !other.equals(member) && other.placement().status() == Status.ACCEPTED)
                    .findFirst()
                    .ifPresent(
                            heir -> set(heir, was.column(), Status.PROPOSED, was.proposal(), was.score(), was.why()));
        }
        member.entry().placements().remove(member.index());
    }

    /** Opens a column in every schema of its table that has it in the same place, unless it is pinned there. */
    void openEverywhere(Member member) {
        sharingColumnWith(member).stream()
                .filter(other -> other.sameColumn(member) && !other.pinned())
                .forEach(this::open);
    }

    /**
     * Takes a column out of its warehouse column. The matcher may accept it into any other. If it does not, the column
     * gets one of its own and is proposed for the old one.
     */
    void part(Member member, String why) {
        Placement was = member.placement();
        openEverywhere(member);
        member.entry().partings().put(member.index(), new ColumnPlacer.Parting(was.column(), was.score(), why));
    }

    /** Moves a source table to another warehouse table, where all its columns are open. */
    void move(DraftEntry entry, String table) {
        entry.columns().forEach(column -> open(new Member(entry, column.index())));
        entry.retarget(table);
    }

    void set(Member member, String column, Status status, @Nullable String proposal, double score, String why) {
        String source = member.column().source().name();
        member.entry().placements().put(member.index(), new Placement(source, column, status, proposal, score, why));
    }

    /** Places the open columns among all those that stay, and returns the decisions. */
    List<Decision> settle() {
        DataNodes nodes = nodes();
        Map<DraftEntry, DataNode> homes = new HashMap<>();
        entries.forEach(entry -> homes.put(entry, entry.join(nodes)));
        for (DraftEntry entry : entries) {
            if (entry.placements().size() < entry.columns().size()) {
                entry.placements()
                        .putAll(ColumnPlacer.complete(requireNonNull(homes.get(entry)), entry, nodes.ontology()));
                entry.partings().clear();
            }
        }
        tables().forEach(this::redirectProposals);
        return decisions();
    }

    /** A proposal for a column that is gone follows that column's first member, or else is dropped. */
    private void redirectProposals(String table) {
        Map<String, List<Member>> columns = columnsOf(table);
        columns.forEach((name, members) -> members.forEach(member -> {
            String proposal = member.placement().proposal();
            if (proposal != null && !columns.containsKey(proposal)) {
                Member counterpart = counterparts.get(member);
                columns.keySet().stream()
                        .filter(other -> !other.equals(name)
                                && requireNonNull(columns.get(other)).contains(counterpart))
                        .findFirst()
                        .ifPresentOrElse(
                                other -> set(
                                        member,
                                        name,
                                        Status.PROPOSED,
                                        other,
                                        member.placement().score(),
                                        "it is like "
                                                + requireNonNull(counterpart)
                                                        .column()
                                                        .pin() + ", which is there now"),
                                () -> set(
                                        member,
                                        name,
                                        Status.NEW,
                                        null,
                                        0,
                                        "the column that it was proposed for is gone"));
            }
        }));
    }
}
