package dev.tributary.jobs.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.tributary.jobs.decision.ColumnMask;
import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.decision.EntityKey;
import dev.tributary.jobs.decision.MissingValues;
import dev.tributary.jobs.decision.Recoding;
import dev.tributary.jobs.decision.Respelling;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.decision.TableMerge;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.mask.Mask;
import dev.tributary.operators.match.Declarations;
import dev.tributary.operators.match.Suggestion;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.TargetTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the matcher's suggestions into proposals that can each be decided by themselves. */
final class SuggestedSubjects {

    private static final String AS_THEY_ARE =
            ". No conversion is known, so accepting it puts the values there as they are";

    private final Pipeline pipeline;
    private final Catalog catalog;

    /** By its pin, where each source column is. */
    private final Map<String, Seat> seats = new HashMap<>();

    /** By table and column, the source columns that are there, the first one first. */
    private final ListMultimap<List<String>, Seat> members = ArrayListMultimap.create();

    private record Seat(SourceSchema schema, int index, Decision.Placement placement) {
        SourceColumn column() {
            return schema.columns().get(index);
        }

        String pin() {
            return schema.table() + "." + column().label();
        }
    }

    SuggestedSubjects(Pipeline pipeline, Catalog catalog) {
        this.pipeline = pipeline;
        this.catalog = catalog;
        Streams.forEachPair(catalog.mappings().stream(), catalog.decisions().stream(), (mapping, decision) -> {
            for (int i = 0; i < decision.columns().size(); i++) {
                Seat seat = new Seat(mapping.schema(), i, decision.columns().get(i));
                seats.putIfAbsent(seat.pin(), seat);
                members.put(List.of(decision.target(), seat.placement().column()), seat);
            }
        });
    }

    String tableOf(String sourceTable) {
        return catalog.mappingsOf(TableId.parse(sourceTable)).get(0).target();
    }

    /** The first source column of a warehouse column. A column of the model stands for itself. */
    String firstSource(String table, String column) {
        boolean declared = catalog.table(table)
                .map(TargetTable::declared)
                .flatMap(model -> model.column(column))
                .isPresent();
        List<Seat> there = members.get(List.of(table, column));
        return declared || there.isEmpty()
                ? Declarations.id(table) + "." + column
                : there.get(0).pin();
    }

    /** One for each table that would be merged into another. */
    List<Proposal> merges(List<Suggestion> suggestions) {
        List<Proposal> proposals = new ArrayList<>();
        Multimaps.index(suggestions, Suggestion::table).asMap().forEach((table, group) -> {
            Suggestion first = group.iterator().next();
            ListMultimap<String, String> byTable = Multimaps.index(
                    group.stream()
                            .map(Suggestion::source)
                            .filter(source -> !isFollower(source, group))
                            .toList(),
                    this::tableOf);
            for (String other : Sets.difference(byTable.keySet(), Set.of(table))) {
                List<String> sources = byTable.get(other);
                String reason = first.why()
                        .lines()
                        .filter(line -> sources.stream().anyMatch(line::contains))
                        .collect(joining(". "));
                proposals.add(Proposal.of(
                        new TableMerge(table, sources, byTable.get(table)),
                        reason.isEmpty() ? first.why() : reason,
                        !first.guess()));
            }
        });
        return proposals;
    }

    /** A column that is itself proposed for another has one entry, with its stand-ins for no value. */
    List<Proposal> rules(List<Suggestion> suggestions) {
        ListMultimap<String, Suggestion> bySource = Multimaps.index(suggestions, Suggestion::source);
        List<Proposal> proposals = new ArrayList<>();
        for (Suggestion each : suggestions) {
            List<Suggestion> same = bySource.get(each.source());
            if (original(each.source()).stream()
                    .flatMap(source -> bySource.get(source).stream())
                    .anyMatch(theirs -> theirs.kind() == each.kind())) {
                continue;
            }
            if (each.kind() == Suggestion.Kind.PIN) {
                proposals.add(pin(each, same));
            } else if (each.rule() == null || same.stream().noneMatch(other -> other.kind() == Suggestion.Kind.PIN)) {
                subject(each)
                        .filter(subject -> !isMasked(subject))
                        .ifPresent(subject -> proposals.add(
                                subject instanceof ColumnMask
                                        ? Proposal.of(
                                                subject,
                                                (each.kind() == Suggestion.Kind.SECRET
                                                                ? "It may be a secret: "
                                                                : "It may identify a person: ")
                                                        + each.why(),
                                                false)
                                        : Proposal.of(subject, each.why(), !each.guess())));
            }
        }
        return proposals;
    }

    /** What a suggestion other than a merge is about. Empty if no rule would settle it. */
    Optional<Subject> subject(Suggestion each) {
        Optional<Recoding> recoding = Optional.ofNullable(each.rule()).map(SuggestedSubjects::recoding);
        return switch (each.kind()) {
            case MERGE, PIN, INDIRECT -> Optional.empty();
            case MISSING -> recoding.map(found -> new MissingValues(each.table(), each.column(), each.source(), found));
            case CODES, SPELLING ->
                recoding.map(found -> new Respelling(
                        each.table(), each.column(), each.source(), found, each.kind() == Suggestion.Kind.CODES));
            case MATCH_ON ->
                Optional.of(new EntityKey(each.table(), each.column(), firstSource(each.table(), each.column())));
            case PERSONAL, SECRET ->
                Optional.ofNullable(seats.get(each.source()))
                        .flatMap(SuggestedSubjects::maskable)
                        .map(source -> new ColumnMask(
                                each.table(),
                                source,
                                each.kind() == Suggestion.Kind.SECRET ? Mask.Action.EXCLUDE : Mask.Action.HASH));
        };
    }

    /** Masks are for a source's own columns, so a view's column stands for the one that it passes on. */
    private static Optional<String> maskable(Seat seat) {
        ViewOrigin view = seat.schema().view();
        if (view == null) {
            return Optional.of(seat.schema().table() + "." + seat.column().name());
        }
        return Optional.of(view.columns().get(seat.index()))
                .filter(lineage -> lineage.unchanged() && lineage.inputs().size() == 1)
                .map(lineage -> lineage.inputs().get(0))
                .map(input -> input.table() + "." + input.column());
    }

    /** A column that has a mask, even {@code keep}, is not pointed out again. */
    boolean isMasked(Subject subject) {
        if (!(subject instanceof ColumnMask proposed)) {
            return false;
        }
        TableId column = TableId.parse(proposed.source());
        return pipeline.masking().places(column.source()).keySet().stream()
                .anyMatch(mask -> Words.letters(mask.path()).equals(Words.letters(column.name())));
    }

    private Proposal pin(Suggestion pin, List<Suggestion> ofSource) {
        Suggestion.Rule rule = pin.rule();
        List<Suggestion> standIns = ofSource.stream()
                .filter(each -> each.kind() == Suggestion.Kind.MISSING)
                .toList();
        List<String> missing = standIns.stream()
                .flatMap(each -> requireNonNull(each.rule()).missing().stream())
                .toList();
        Recoding recoding = rule == null
                ? new Recoding(pin.source(), Map.of(), missing, null)
                : new Recoding(
                        rule.source(),
                        Maps.filterKeys(rule.values(), code -> !missing.contains(code)),
                        missing,
                        rule.conversion());
        Decision.Placement placed = requireNonNull(seats.get(pin.source())).placement();
        String reason = Stream.concat(Stream.of(pin), standIns.stream())
                .map(Suggestion::why)
                .distinct()
                .collect(joining(". "))
                .replace(
                        "that column's \"from\" does not list it",
                        "that column takes only what a person has confirmed");
        return Proposal.of(
                new ColumnMerge(
                        pin.table(),
                        pin.column(),
                        pin.source(),
                        firstSource(pin.table(), pin.column()),
                        unpinned(pin),
                        recoding),
                reason + (rule == null ? AS_THEY_ARE : ""),
                members.get(List.of(pin.table(), placed.column())).stream()
                        .map(Seat::placement)
                        .filter(carrier -> carrier.proposal() != null)
                        .findFirst()
                        .orElse(placed)
                        .score(),
                rule != null && !pin.guess() && standIns.stream().noneMatch(Suggestion::guess));
    }

    /** The target's source columns of other names that no pin would hold if the other decisions were taken back. */
    private List<String> unpinned(Suggestion pin) {
        Set<String> carried = pipeline.decisions().accepted(ColumnMerge.class).stream()
                .flatMap(merge -> merge.members().stream())
                .collect(Collectors.toSet());
        return members.get(List.of(pin.table(), pin.column())).stream()
                .filter(seat -> !Words.letters(seat.column().name()).equals(Words.letters(pin.column())))
                .filter(seat -> seat.placement().status() != Decision.Status.PINNED || carried.contains(seat.pin()))
                .map(Seat::pin)
                .distinct()
                .toList();
    }

    private static Recoding recoding(Suggestion.Rule rule) {
        return new Recoding(rule.source(), rule.values(), rule.missing(), rule.conversion());
    }

    /** What is decided for a source holds for those that are {@code like} it, so they are not asked about. */
    private boolean isFollower(String source, Collection<Suggestion> group) {
        return original(source)
                .filter(theirs -> group.stream().anyMatch(each -> each.source().equals(theirs)))
                .isPresent();
    }

    private Optional<String> original(String pin) {
        return Optional.of(pin)
                .filter(text -> text.contains("."))
                .map(text -> pipeline.rules().original(TableId.parse(text)).toString())
                .filter(theirs -> !theirs.equals(pin));
    }
}
