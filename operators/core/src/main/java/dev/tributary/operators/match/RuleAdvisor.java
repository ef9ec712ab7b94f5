package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.PairScores;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Suggests rules for the pipeline file, such as pins and value maps, from the decisions about one warehouse table.
 *
 * <p>All the suggestions can be pasted together, because each is written for the column as it will be once the
 * suggested pins hold. Those that are not guesses can also be pasted without the guesses.
 */
final class RuleAdvisor {
    private static final PairScores PAIRS = MatchParameters.DEFAULT.pairs();

    private final DataNode node;
    private final List<Suggestion> suggestions = new ArrayList<>();
    /** The members that each warehouse column would have under the suggested pins. */
    private final Map<MergedColumn, List<Member>> members = new LinkedHashMap<>();

    private final Map<MergedColumn, MergedColumn> moved = new HashMap<>();
    private final List<ColumnPlacer.Seat> proposals;

    /**
     * A source column with its values under the file's rules.
     *
     * @param recoded whether a suggestion already changes them
     * @param guessed whether only a guess puts it here
     */
    private record Member(ProfiledColumn column, boolean recoded, boolean guessed) {}

    private RuleAdvisor(DataNode node, List<PlacedSchema> entries) {
        this.node = node;
        this.proposals = entries.stream()
                .flatMap(entry -> entry.seats().stream())
                .filter(seat -> seat.proposal() != null)
                .toList();
        node.slots().stream()
                .filter(slot -> !slot.members().isEmpty() || slot.declared())
                .forEach(slot -> members.put(
                        slot,
                        new ArrayList<>(slot.conformed().stream()
                                .map(column -> new Member(column, false, false))
                                .toList())));
    }

    /** {@code entries} are those of the node. */
    static List<Suggestion> of(DataNode node, List<PlacedSchema> entries) {
        RuleAdvisor advisor = new RuleAdvisor(node, entries);
        for (PlacedSchema entry : entries) {
            entry.seats().stream().filter(seat -> seat.proposal() != null).forEach(seat -> advisor.pin(seat, entry));
        }
        advisor.members.forEach((slot, members) -> {
            advisor.values(
                    slot, members.stream().filter(member -> !member.guessed()).toList(), false);
            if (members.stream().anyMatch(Member::guessed)) {
                advisor.values(slot, members, true);
            }
        });
        EntityKeyFinder.key(node, entries).ifPresent(advisor.suggestions::add);
        advisor.members.forEach((slot, members) -> members.forEach(member -> advisor.sensitive(slot, member.column())));
        // What the model leaves out is not loaded, and takes no rules.
        return advisor.suggestions.stream()
                .filter(each -> node.declared() == null
                        || each.kind() == Suggestion.Kind.MATCH_ON
                        || node.declaredSlot(each.column()).isPresent())
                .distinct()
                .toList();
    }

    /** Suggests a pin for a proposed column, and for the source columns that have since been merged with it. */
    private void pin(ColumnPlacer.Seat seat, PlacedSchema entry) {
        MergedColumn own = node.slots().get(seat.slot());
        MergedColumn proposed = node.slots().get(requireNonNull(seat.proposal()));
        MergedColumn target = moved.getOrDefault(proposed, proposed);
        List<Member> staying = members.get(target);
        if (staying == null || !members.containsKey(own)) {
            return;
        }
        Map<ProfiledColumn, SuggestedRecoding> remedies = new LinkedHashMap<>();
        own.members().stream()
                .filter(column -> !target.refuses(column) && !proposed.refuses(column))
                .forEach(column -> remedies.put(column, SuggestedRecoding.of(column, target)));
        if (remedies.isEmpty()) {
            return;
        }
        List<ProfiledColumn> others = neighbours(target, own);
        // A pair that is only suspected is no rule to paste.
        boolean possible = seat.score() >= PAIRS.leastProposed()
                && own.rule() == null
                && remedies.entrySet().stream()
                        .allMatch(each -> each.getValue().works()
                                && staying.stream().noneMatch(other -> sameRows(each.getKey(), other.column()))
                                && (!each.getValue().changesValues()
                                        || Scope.widest(each.getKey(), others).isPresent()));
        boolean guess = possible
                && (!target.equals(proposed)
                        || remedies.values().stream().anyMatch(SuggestedRecoding::guess)
                        || !sure(own.firstMember(), target)
                        || hasRival(target, own, entry));
        remedies.forEach((column, remedy) -> {
            Suggestion.Rule rule = new Suggestion.Rule(
                    Scope.widest(column, others).orElse(column.pin()),
                    remedy.values(),
                    List.of(),
                    remedy.conversion(),
                    unlisted(target));
            String why = column.equals(own.firstMember())
                    ? seat.why()
                    : "it shares a column with " + own.firstMember().pin();
            add(
                    Suggestion.Kind.PIN,
                    target,
                    column,
                    possible ? rule : null,
                    why + (possible && !remedy.how().isEmpty() ? ". " + remedy.how() : ""),
                    guess);
        });
        if (possible) {
            remedies.forEach((column, remedy) -> staying.add(new Member(column, remedy.changesValues(), guess)));
            members.remove(own);
            moved.put(own, target);
        }
    }

    private static List<String> unlisted(MergedColumn slot) {
        return slot.pinnedName() != null
                ? List.of()
                : slot.members().stream()
                        .filter(member -> !Pins.sameName(member.source().name(), slot.name()))
                        .map(ProfiledColumn::pin)
                        .distinct()
                        .toList();
    }

    /**
     * Whether the names alone show that the column belongs in the target. They do not if its table has filled the
     * target from another column before, unless only the unit has changed.
     */
    private static boolean sure(ProfiledColumn column, MergedColumn target) {
        return CandidatePair.of(column, target, new NameMatcher(column.ontology(), true))
                        .sure()
                && (!target.fedBy(column.table()) || inAnotherUnit(column, target));
    }

    /** Whether the target has a source column of the same name, from a file that states another unit. */
    private static boolean inAnotherUnit(ProfiledColumn column, MergedColumn target) {
        return column.source().lineage().isEmpty()
                && !column.statedUnit().isEmpty()
                && target.members().stream()
                        .anyMatch(member ->
                                member.name().key().equals(column.name().key())
                                        && !member.statedUnit().isEmpty()
                                        && !member.statedUnit().equals(column.statedUnit()));
    }

    /** The columns that a rule for those of {@code own} must leave alone: all others that are in the target, or may come. */
    private List<ProfiledColumn> neighbours(MergedColumn target, MergedColumn own) {
        Stream<MergedColumn> proposed = proposals.stream()
                .filter(seat -> {
                    MergedColumn wanted = node.slots().get(requireNonNull(seat.proposal()));
                    return wanted.equals(own)
                            || moved.getOrDefault(wanted, wanted).equals(target);
                })
                .map(seat -> node.slots().get(seat.slot()));
        return Stream.concat(Stream.of(target), proposed)
                .filter(slot -> !slot.equals(own))
                .flatMap(slot -> slot.members().stream())
                .toList();
    }

    /** Whether another unmatched column of the same source table fits the target's name just as surely. */
    private boolean hasRival(MergedColumn target, MergedColumn own, PlacedSchema entry) {
        return entry.columns().stream().anyMatch(column -> {
            MergedColumn seated =
                    node.slots().get(entry.seats().get(column.index()).slot());
            return !seated.equals(own) && seated.firstMember().equals(column) && sure(column, target);
        });
    }

    /** Two columns of one row cannot share a column. */
    private static boolean sameRows(ProfiledColumn column, ProfiledColumn other) {
        return column.profile().schema().id() == other.profile().schema().id();
    }

    private void values(MergedColumn slot, List<Member> all, boolean guess) {
        List<ProfiledColumn> plain = all.stream()
                .filter(member -> !member.recoded())
                .map(Member::column)
                .toList();
        List<SensitiveColumns.Sign> signs = all.stream()
                .flatMap(member -> SensitiveColumns.of(member.column()).stream())
                .toList();
        if (signs.stream().anyMatch(SensitiveColumns.Sign::secret)) {
            return;
        }
        StandIns standIns = new StandIns(plain);
        for (Member member : all) {
            ProfiledColumn column = member.column();
            List<String> missing = standIns.in(column).stream()
                    .filter(value -> signs.isEmpty()
                            || (column.kind() == Kind.TEXT && StandIns.fillsAnIdentifier(value, column.values())))
                    .toList();
            if (!missing.isEmpty()
                    && slot.ruleFor(column).values().isEmpty()
                    && !column.values().converted()) {
                long share = Math.round(100
                        * missing.stream().mapToDouble(column.values()::rows).sum()
                        / column.values().present());
                add(
                        Suggestion.Kind.MISSING,
                        slot,
                        column,
                        new Suggestion.Rule(column.table().source(), Map.of(), missing, null),
                        String.join(" or ", missing) + " seems to stand for no value, in "
                                + (share == 0 ? "under 1" : share) + "% of "
                                + column.values().present() + " sampled values",
                        guess || !missing.stream().allMatch(value -> standIns.certain(value, column)));
            }
        }
        if (!signs.isEmpty() || all.stream().map(Member::column).anyMatch(PersonalNames::namesPeople)) {
            return;
        }
        for (ValueVariants.Found found : ValueVariants.among(plain)) {
            ProfiledColumn column = found.column();
            // Where values are already replaced, those seen here are not the ones that a rule would have to name.
            boolean open = !found.values().isEmpty()
                    && slot.ruleFor(column).values().isEmpty()
                    && slot.translation(column).isEmpty()
                    && slot.ruleFor(column).conversion() == null;
            add(
                    found.kind(),
                    slot,
                    column,
                    open ? new Suggestion.Rule(column.table().source(), found.values(), List.of(), null) : null,
                    found.why(),
                    open && (guess || found.kind() == Suggestion.Kind.CODES));
        }
    }

    private void sensitive(MergedColumn slot, ProfiledColumn column) {
        SensitiveColumns.of(column)
                .ifPresentOrElse(
                        sign -> add(
                                sign.secret() ? Suggestion.Kind.SECRET : Suggestion.Kind.PERSONAL,
                                slot,
                                column,
                                null,
                                sign.why(),
                                false),
                        () -> PersonalNames.indirect(column)
                                .ifPresent(why -> add(Suggestion.Kind.INDIRECT, slot, column, null, why, false)));
    }

    /** Adds a suggestion, unless the same one has already been made as a certain one. */
    private void add(
            Suggestion.Kind kind,
            MergedColumn slot,
            ProfiledColumn column,
            Suggestion.@Nullable Rule rule,
            String why,
            boolean guess) {
        if (!suggestions.contains(new Suggestion(kind, node.name(), slot.name(), column.pin(), rule, why))) {
            suggestions.add(new Suggestion(kind, node.name(), slot.name(), column.pin(), rule, why, guess));
        }
    }
}
