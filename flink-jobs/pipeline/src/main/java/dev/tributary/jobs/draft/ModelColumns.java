package dev.tributary.jobs.draft;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tributary.jobs.plan.DraftedEntry;
import dev.tributary.jobs.plan.KeyCandidates;
import dev.tributary.operators.match.ColumnRanking;
import dev.tributary.operators.match.Declarations;
import dev.tributary.operators.match.Naming;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.state.change.TableId;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Drafts the rules for the columns of one table of the model: its keys by the sources' keys, and the rest by ranking. */
final class ModelColumns {
    /** A score below this says little more than that the names share a common word. */
    private static final double WORTH_A_GUESS = 0.3;

    private final DeclaredTable target;
    private final List<SampledTable> tables;
    private final Catalog catalog;
    private final Links links;

    /** By the model's column, the source column that each source table has for it without a pin. */
    private final Map<String, Map<TableId, String>> accepted = new HashMap<>();

    private final Set<String> taken = new HashSet<>();

    /** Takes the catalog as it will be once those tables are pinned. */
    ModelColumns(DeclaredTable target, List<SampledTable> tables, Catalog catalog, Links links) {
        this.target = target;
        this.tables = tables;
        this.catalog = catalog;
        this.links = links;
        for (Decision decision : catalog.decisions()) {
            for (Decision.Placement placed : decision.columns()) {
                if (decision.target().equals(target.name())
                        && target.column(placed.column()).isPresent()) {
                    accepted.computeIfAbsent(placed.column(), any -> new LinkedHashMap<>())
                            .put(decision.table(), placed.source());
                    taken.add(decision.table() + "." + placed.source());
                }
            }
        }
    }

    DraftedEntry draft(ColumnRanking ranking, List<String> unnamed) {
        Map<String, DraftedEntry.Column> rules = new HashMap<>();
        List<DraftedEntry.Reference> references = new ArrayList<>();
        List<DeclaredColumn> plain = new ArrayList<>();
        for (DeclaredColumn column : target.columns()) {
            Optional<DeclaredReference> reference = target.referenceOf(column.name())
                    .filter(foreign -> foreign.columns().size() == 1);
            if (reference.isPresent()) {
                foreignKey(column, reference.get().table()).ifPresent(rule -> rules.put(column.name(), rule));
                elsewhere(column, reference.get().table()).ifPresent(references::add);
            } else if (target.keys().indexOf(List.of(column.name())) == 0) {
                rules.put(column.name(), key(column));
            } else {
                plain.add(column);
            }
        }
        rules.putAll(guesses(plain, ranking));
        return new DraftedEntry(
                target.name(),
                tables.stream().map(table -> table.id().toString()).toList(),
                unnamed,
                target.columnNames().stream()
                        .flatMap(name -> Stream.ofNullable(rules.get(name)))
                        .filter(rule -> rule.generate() || !rule.from().isEmpty())
                        .toList(),
                references);
    }

    /** A whole number is generated unless one source table brings whole numbers of its own. */
    private DraftedEntry.Column key(DeclaredColumn column) {
        Map<SampledTable, SampledColumn> keys = new LinkedHashMap<>();
        for (SampledTable table : tables) {
            links.keyOf(table)
                    .filter(key -> !links.to(table).isEmpty() || table.key().contains(key) || key.isIdentifier())
                    .filter(key -> links.from(table).stream()
                            .noneMatch(link -> link.column().equals(key)))
                    .ifPresent(key -> keys.put(table, key));
        }
        boolean generate = column.type().kind() == Kind.INTEGER
                && (column.generated()
                        || Origins.of(catalog, target.name()).tables().size() > 1
                        || tables.get(0).isFleet()
                        || keys.values().stream().noneMatch(key -> key.kind() == Kind.INTEGER));
        List<String> doubts = new ArrayList<>();
        keys.forEach((table, key) -> new KeyCandidates(table.profile())
                .rival(table.nameInSource(key), List.of())
                .filter(rival -> links.to(table).isEmpty() && isReferredTo())
                .ifPresent(rival -> doubts.add(table.id() + ": other tables may name its rows by " + rival)));
        return new DraftedEntry.Column(
                column.name(),
                generate,
                pins(column, keys),
                !doubts.isEmpty(),
                doubts.isEmpty() ? List.of("Each source table's key" + (generate ? ", numbered anew." : ".")) : doubts);
    }

    private boolean isReferredTo() {
        return catalog.tables().stream()
                .flatMap(table -> Stream.ofNullable(table.declared()))
                .flatMap(table -> table.references().stream())
                .anyMatch(reference -> reference.table().equals(target.name()));
    }

    /** The one column of each source table that refers to a table that fills {@code parent}. */
    private Optional<DraftedEntry.Column> foreignKey(DeclaredColumn column, String parent) {
        if (target.references().stream()
                        .filter(other -> other.table().equals(parent))
                        .count()
                > 1) {
            return Optional.empty();
        }
        List<TableId> parents = Origins.of(catalog, parent).tables();
        Map<SampledTable, SampledColumn> referring = new LinkedHashMap<>();
        for (SampledTable table : tables) {
            List<Link> found = links.from(table).stream()
                    .filter(link -> parents.contains(link.target().id())
                            && !link.column().isBookkeeping()
                            && links.keyOf(link.target()).equals(Optional.of(link.key())))
                    .toList();
            if (found.size() == 1) {
                referring.put(table, found.get(0).column());
            }
        }
        Set<TableId> linked = referring.keySet().stream().map(SampledTable::id).collect(toSet());
        List<String> doubts = members(column).entrySet().stream()
                .filter(member -> !linked.contains(member.getKey())
                        && !Naming.snakeCase(member.getValue()).equals(column.name()))
                .map(member ->
                        member.getKey() + "." + member.getValue() + ": only its name says that it refers to " + parent)
                .toList();
        return Optional.of(new DraftedEntry.Column(
                column.name(),
                false,
                pins(column, referring),
                !doubts.isEmpty(),
                doubts.isEmpty() ? List.of("They refer to the tables that fill " + parent + ".") : doubts));
    }

    /** A feed that has no patients looks them up in the one other source that its view reads. */
    private Optional<DraftedEntry.Reference> elsewhere(DeclaredColumn column, String parent) {
        Set<String> having = Origins.of(catalog, parent).tables().stream()
                .map(TableId::source)
                .collect(toSet());
        Map<String, String> sources = new LinkedHashMap<>();
        for (SampledTable table : tables) {
            ViewOrigin view = table.profile().schema().view();
            if (view != null
                    && members(column).containsKey(table.id())
                    && !having.contains(table.id().source())) {
                List<String> read = view.tables().stream()
                        .map(TableId::source)
                        .filter(having::contains)
                        .distinct()
                        .toList();
                if (read.size() == 1) {
                    sources.put(table.id().source(), read.get(0));
                }
            }
        }
        return sources.isEmpty()
                ? Optional.empty()
                : Optional.of(new DraftedEntry.Reference(column.name(), parent, sources));
    }

    /** Gives each gap the best source column that is still free, the surest pairs first. */
    private Map<String, DraftedEntry.Column> guesses(List<DeclaredColumn> columns, ColumnRanking ranking) {
        record Pair(DeclaredColumn column, ColumnRanking.Candidate candidate) {}
        List<Pair> pairs = columns.stream()
                .flatMap(column ->
                        ranking.sourcesFor(Declarations.id(target.name()), column.name(), Integer.MAX_VALUE).stream()
                                .filter(candidate -> candidate.score() >= WORTH_A_GUESS && mayFill(column, candidate))
                                .map(candidate -> new Pair(column, candidate)))
                .sorted(Comparator.comparing((Pair pair) -> !pair.column().required())
                        .thenComparing(pair -> -pair.candidate().score()))
                .toList();
        ListMultimap<DeclaredColumn, String> reasons = ArrayListMultimap.create();
        for (Pair pair : pairs) {
            ColumnRanking.Candidate candidate = pair.candidate();
            String pin = candidate.table() + "." + candidate.column();
            if (!members(pair.column()).containsKey(candidate.table()) && taken.add(pin)) {
                members(pair.column()).put(candidate.table(), candidate.column());
                reasons.put(pair.column(), pin + ": " + candidate.why());
            }
        }
        Map<String, DraftedEntry.Column> rules = new HashMap<>();
        reasons.asMap()
                .forEach((column, why) -> rules.put(
                        column.name(),
                        new DraftedEntry.Column(column.name(), false, pins(column, Map.of()), true, List.copyOf(why))));
        return rules;
    }

    /** Its values are of the column's family of types, and the time that a row was written is not that of an event. */
    private boolean mayFill(DeclaredColumn column, ColumnRanking.Candidate candidate) {
        Kind wanted = column.type().kind();
        return tables.stream()
                .filter(table -> table.id().equals(candidate.table()))
                .flatMap(table -> table.column(candidate.column()).stream())
                .anyMatch(source -> !source.isBookkeeping()
                        && (source.kind() == wanted
                                || (source.kind().isNumeric() && wanted.isNumeric())
                                || (source.kind().isTemporal() && wanted.isTemporal())));
    }

    private Map<TableId, String> members(DeclaredColumn column) {
        return accepted.computeIfAbsent(column.name(), any -> new LinkedHashMap<>());
    }

    /** A column with a {@code from} takes hardly any other, so the list also has those that it would have got unasked. */
    private List<String> pins(DeclaredColumn column, Map<SampledTable, SampledColumn> certain) {
        Map<TableId, String> all = new LinkedHashMap<>(members(column));
        certain.forEach((table, source) -> all.put(table.id(), table.nameInSource(source)));
        List<String> pins = all.entrySet().stream()
                .map(each -> each.getKey() + "." + each.getValue())
                .sorted()
                .toList();
        taken.addAll(pins);
        return pins;
    }
}
