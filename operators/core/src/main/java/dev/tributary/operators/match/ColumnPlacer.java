package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Decision.Placement;
import dev.tributary.state.mapping.Decision.Status;
import dev.tributary.state.rule.ColumnRule;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each column of one schema a warehouse column of its own in a node. */
final class ColumnPlacer {
    static final String FIRST_SOURCE = "from the table's first source";
    private static final String UNLISTED = ", but that column's \"from\" does not list it";

    private static final String UNSURE_JOIN = ", but rows are joined by it, and no key of its source settles that";

    private final DataNode node;
    private final SourceSchema schema;
    private final List<ProfiledColumn> columns;
    private final Ontology ontology;
    private final Map<Integer, Seat> seats = new TreeMap<>();
    private final Set<MergedColumn> taken = new HashSet<>();
    /** The columns that have their places already. */
    private final Set<Integer> kept = new HashSet<>();

    private final Map<Integer, Parting> partings = new HashMap<>();

    /** Where a column went. It refers to slots by their index in the node. */
    record Seat(int slot, Status status, @Nullable Integer proposal, double score, String why) {
        Placement placement(ProfiledColumn column, DataNode node) {
            String proposed =
                    proposal == null ? null : node.slots().get(proposal).name();
            return new Placement(column.source().label(), node.slots().get(slot).name(), status, proposed, score, why);
        }
    }

    /** Why a column has been taken out of a warehouse column. */
    record Parting(String column, double score, String why) {}

    private ColumnPlacer(DataNode node, SourceSchema schema, List<ProfiledColumn> columns, Ontology ontology) {
        this.node = node;
        this.schema = schema;
        this.columns = columns;
        this.ontology = ontology;
    }

    /**
     * Adds the columns to the node, and returns a seat for each.
     *
     * @param matches their assignment to the node's slots, which holds unless a pin or an earlier schema takes precedence
     */
    static List<Seat> place(
            DataNode node,
            SourceSchema schema,
            TableVersions history,
            List<ProfiledColumn> columns,
            List<Match> matches,
            Ontology ontology) {
        ColumnPlacer placing = new ColumnPlacer(node, schema, columns, ontology);
        Map<Integer, ColumnRule> pins = history.pins(
                node.columnRules(),
                schema,
                (rule, pin) -> node.slot(rule.name())
                        .map(slot -> slot.pinnedLineages(schema.table()))
                        .orElse(Set.of()));
        pins.entrySet().removeIf(pin -> UnitChanges.underPin(node, columns.get(pin.getKey()), pin.getValue()));
        pins.forEach((index, rule) -> node.slot(rule.name())
                .ifPresent(slot -> placing.seat(columns.get(index), slot, Status.PINNED, 1, "pinned")));
        placing.seatKnown(pins);
        placing.seatRest(pins, placing.seats.isEmpty() && pins.isEmpty() ? matches : placing.matchRest(pins));
        matches.forEach(placing::proposeForPinned);
        node.join(schema.table(), columns);
        return List.copyOf(placing.seats.values());
    }

    /** Places the open columns of a schema whose other columns are in the node. None of them is pinned. */
    static Map<Integer, Placement> complete(DataNode node, DraftEntry entry, Ontology ontology) {
        ColumnPlacer placing = new ColumnPlacer(node, entry.schema(), entry.columns(), ontology);
        entry.placements().forEach((index, placement) -> {
            placing.kept.add(index);
            placing.taken.add(node.slot(placement.column()).orElseThrow());
        });
        placing.partings.putAll(entry.partings());
        placing.seatKnown(Map.of());
        placing.seatRest(Map.of(), placing.matchRest(Map.of()));
        return Maps.toMap(
                placing.seats.keySet(),
                index -> requireNonNull(placing.seats.get(index))
                        .placement(entry.columns().get(index), node));
    }

    /**
     * If a pin puts a column under a new name, proposes that the column which it would otherwise have joined moves
     * there too.
     */
    private void proposeForPinned(Match match) {
        Seat pinned = requireNonNull(seats.get(match.pair().column().index()));
        MergedColumn other = match.pair().slot();
        if (pinned.status() == Status.PINNED
                && match.accepted()
                && other.provisional()
                && free(other)
                && node.slots().get(pinned.slot()).members().size() == 1) {
            node.propose(new Seat(
                    node.slots().indexOf(other),
                    Status.PROPOSED,
                    pinned.slot(),
                    TableComparison.round(match.pair().score()),
                    match.why() + UNLISTED));
        }
    }

    private void seatKnown(Map<Integer, ColumnRule> pins) {
        if (schema.isView()) {
            // Its author chose its names, so they outrank where its former columns went.
            seatByName(pins);
        }
        seatKnown(pins, SourceColumn::lineage);
        seatKnown(pins, SourceColumn::label);
        seatKnown(pins, SourceColumn::name);
        seatKnown(pins, column -> Words.letters(column.name()));
        node.twinOf(schema.table()).ifPresent(twin -> seatLike(twin, pins));
        seatByName(pins);
    }

    private void seatByName(Map<Integer, ColumnRule> pins) {
        if (node.takesByName(schema)) {
            for (ProfiledColumn column : unseated(pins)) {
                node.declaredSlot(column.source().name())
                        .filter(slot -> free(slot) && !slot.refuses(column))
                        .ifPresent(slot -> seat(column, slot, Status.ACCEPTED, 1, "it has the model's name"));
            }
        }
    }

    /** A column goes where its namesake in the twin table last went, whatever its values are. */
    private void seatLike(TableId twin, Map<Integer, ColumnRule> pins) {
        List<SourceSchema> shapes = node.schemasOf(twin).toList();
        for (ProfiledColumn column : unseated(pins)) {
            node.slots().stream()
                    .flatMap(slot -> slot.members().stream()
                            .filter(member -> member.table().equals(twin)
                                    && member.source()
                                            .label()
                                            .equalsIgnoreCase(column.source().label()))
                            .map(member ->
                                    Map.entry(shapes.indexOf(member.profile().schema()), slot)))
                    .max(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .filter(this::free)
                    .ifPresent(slot -> seats.put(
                            column.index(),
                            new Seat(add(column, slot, false), Status.ACCEPTED, null, 1, "like " + twin)));
        }
    }

    /**
     * Within one source table a column keeps the warehouse column of the last one with the same {@code identity},
     * whatever has become of its type and values, unless its file states another unit.
     */
    private void seatKnown(Map<Integer, ColumnRule> pins, Function<SourceColumn, String> identity) {
        record Earlier(ProfiledColumn column, MergedColumn slot) {}
        List<SourceSchema> schemas = node.schemasOf(schema.table()).toList();
        if (schemas.isEmpty()) {
            return;
        }
        Map<Long, Integer> order = new HashMap<>();
        schemas.forEach(each -> order.put(each.id(), order.size()));
        Map<String, List<Earlier>> known = node.slots().stream()
                .flatMap(slot -> slot.members().stream().map(member -> new Earlier(member, slot)))
                .filter(earlier -> earlier.column().table().equals(schema.table()))
                .sorted(Comparator.comparing(earlier ->
                        order.getOrDefault(earlier.column().profile().schema().id(), -1)))
                .collect(Collectors.groupingBy(
                        earlier -> identity.apply(earlier.column().source())));
        known.remove("");
        for (ProfiledColumn column : unseated(pins)) {
            Lists.reverse(known.getOrDefault(identity.apply(column.source()), List.of())).stream()
                    .filter(earlier -> free(earlier.slot()) && !partings.containsKey(column.index()))
                    .filter(earlier -> !UnitChanges.between(column, earlier.column(), earlier.slot()))
                    .findFirst()
                    .ifPresent(earlier -> keep(column, earlier.column().source().name(), earlier.slot()));
        }
    }

    /**
     * Keeps a column where an earlier schema of its table had it. The ontology learns no synonym from this, since a
     * rename may correct a name or swap two.
     */
    private void keep(ProfiledColumn column, String earlierName, MergedColumn slot) {
        String why =
                Words.letters(earlierName).equals(Words.letters(column.source().name()))
                        ? "the same name in the same source table"
                        : "renamed from " + earlierName;
        seats.put(column.index(), new Seat(add(column, slot, false), Status.ACCEPTED, null, 1, why));
    }

    private List<Match> matchRest(Map<Integer, ColumnRule> pins) {
        return Assignment.of(
                unseated(pins), node.slots().stream().filter(this::free).toList(), new NameMatcher(ontology, true));
    }

    /** New columns are appended in the schema's order. */
    private void seatRest(Map<Integer, ColumnRule> pins, List<Match> matches) {
        Map<Integer, Match> byColumn = new HashMap<>();
        List<MergedColumn> open = node.slots().stream().filter(this::free).toList();
        RankedProposals.revise(columns, unseated(pins), node, open, matches, ontology)
                .forEach(match -> byColumn.put(match.pair().column().index(), match));
        for (ProfiledColumn column : unseated(Map.of())) {
            ColumnRule pin = pins.get(column.index());
            Match match = byColumn.get(column.index());
            Parting parting = partings.get(column.index());
            if (pin != null) {
                seat(column, node.append(pin.name(), ontology), Status.PINNED, 1, "pinned");
            } else if (parting != null && !joinsAnother(match, parting)) {
                propose(column, pins, node.slot(parting.column()).orElseThrow(), parting.score(), parting.why());
            } else if (match == null) {
                boolean first =
                        node.schemas().isEmpty() || node.schemas().get(0).equals(columns);
                seat(column, append(column, pins), Status.NEW, 0, first ? FIRST_SOURCE : "no column is like it");
            } else if (match.accepted() && match.pair().slot().admits(column)) {
                seat(column, match.pair().slot(), Status.ACCEPTED, match.pair().score(), match.why());
            } else {
                String why =
                        match.why() + (match.accepted() ? obstacle(match.pair().slot(), column) : "");
                propose(column, pins, match.pair().slot(), match.score(), why);
            }
        }
    }

    private static String obstacle(MergedColumn slot, ProfiledColumn column) {
        if (slot.refuses(column)) {
            return ", but " + Separations.REASON;
        }
        return slot.pinnedName() == null ? UNSURE_JOIN : UNLISTED;
    }

    /** Columns that are parted for one reason, as two sources' {@code deceased} from {@code alive}, share their new one. */
    private static boolean joinsAnother(@Nullable Match match, Parting parting) {
        return match != null && match.accepted() && !match.pair().slot().name().equals(parting.column());
    }

    private void propose(
            ProfiledColumn column, Map<Integer, ColumnRule> pins, MergedColumn proposed, double score, String why) {
        int slot = add(column, append(column, pins), false);
        seats.put(
                column.index(),
                new Seat(slot, Status.PROPOSED, node.slots().indexOf(proposed), TableComparison.round(score), why));
    }

    private MergedColumn append(ProfiledColumn column, Map<Integer, ColumnRule> pins) {
        Predicate<String> free = name -> node.slot(name).isEmpty()
                && !node.adds(name)
                && pins.values().stream().noneMatch(pin -> pin.name().equals(name));
        return node.append(Naming.column(column.source().name(), schema.table().source(), free), ontology);
    }

    private void seat(ProfiledColumn column, MergedColumn slot, Status status, double score, String why) {
        slot.teach(column);
        seats.put(
                column.index(),
                new Seat(add(column, slot, status == Status.PINNED), status, null, TableComparison.round(score), why));
    }

    private int add(ProfiledColumn column, MergedColumn slot, boolean pinned) {
        int index = node.slots().indexOf(slot);
        slot.add(column, pinned);
        taken.add(slot);
        return index;
    }

    private boolean free(MergedColumn slot) {
        return !taken.contains(slot);
    }

    private List<ProfiledColumn> unseated(Map<Integer, ColumnRule> except) {
        return columns.stream()
                .filter(column -> !seats.containsKey(column.index())
                        && !kept.contains(column.index())
                        && !except.containsKey(column.index()))
                .toList();
    }
}
