package dev.tributary.operators.match;

import com.google.common.collect.Maps;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.tuning.AcceptanceThresholds;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.RankingScores;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the proposals for the columns that the assignment left without a partner, or with a doubtful one, by their
 * {@link Resemblance}. It accepts nothing and changes no table's score, so no value moves because of it.
 */
final class RankedProposals {
    private static final RankingScores RANKING = MatchParameters.DEFAULT.ranking();
    private static final AcceptanceThresholds ACCEPTANCE = MatchParameters.DEFAULT.acceptance();

    private RankedProposals() {}

    /** @param earlier the assignment's proposal, if it is this pair */
    private record Option(
            ProfiledColumn column,
            MergedColumn slot,
            Resemblance found,
            @Nullable Match earlier) {
        double score() {
            return earlier == null
                    ? found.score()
                    : Math.max(found.score(), RANKING.leastProposed()) + RANKING.keptBonus();
        }
    }

    /**
     * The matches with their proposals revised, in the order of the columns.
     *
     * @param table all the columns of the source table
     * @param columns those of them that were assigned to {@code slots}
     */
    static List<Match> revise(
            List<ProfiledColumn> table,
            List<ProfiledColumn> columns,
            DataNode node,
            List<MergedColumn> slots,
            List<Match> matches,
            Ontology ontology) {
        List<Match> firm = matches.stream().filter(RankedProposals::firm).toList();
        Set<Integer> paired =
                firm.stream().map(match -> match.pair().column().index()).collect(Collectors.toSet());
        Set<MergedColumn> filled =
                firm.stream().map(match -> match.pair().slot()).collect(Collectors.toSet());
        List<ProfiledColumn> open = columns.stream()
                .filter(column -> !paired.contains(column.index()))
                .sorted(Comparator.comparing(column -> column.source().name()))
                .toList();
        List<MergedColumn> free = slots.stream()
                .filter(slot -> !filled.contains(slot) && !slot.spellings().isEmpty())
                .sorted(Comparator.comparing(MergedColumn::name))
                .toList();
        if (open.isEmpty() || free.isEmpty()) {
            return matches;
        }
        NameMatcher names = new NameMatcher(ontology, true);
        Set<Long> founders =
                free.stream().map(slot -> schemaOf(slot.firstMember())).collect(Collectors.toSet());
        Map<Long, List<ProfiledColumn>> schemas = new LinkedHashMap<>();
        node.schemas().stream()
                .filter(schema -> !schema.isEmpty() && founders.contains(schemaOf(schema.get(0))))
                .forEach(schema -> schemas.putIfAbsent(schemaOf(schema.get(0)), schema));
        Glossary glossary = new Glossary(
                Stream.concat(table.stream(), schemas.values().stream().flatMap(List::stream))
                        .toList(),
                ontology);
        Function<ProfiledColumn, ColumnTerms> own = ColumnTerms.reader(table, table, glossary);
        Map<Long, Function<ProfiledColumn, ColumnTerms>> readers =
                Map.copyOf(Maps.transformValues(schemas, schema -> ColumnTerms.reader(schema, schema, glossary)));
        // A slot that the table itself has founded belongs to none of the node's schemas yet.
        Map<MergedColumn, ColumnTerms> theirs = Maps.toMap(
                free,
                slot -> readers.getOrDefault(schemaOf(slot.firstMember()), own).apply(slot.firstMember()));
        List<Option> options = new ArrayList<>();
        for (ProfiledColumn column : open) {
            Optional<Match> earlier = matches.stream()
                    .filter(match -> match.pair().column().index() == column.index())
                    .findFirst();
            ColumnTerms terms = own.apply(column);
            theirs.forEach((slot, other) -> {
                Match kept = earlier.filter(match -> match.pair().slot().equals(slot))
                        .orElse(null);
                if ((kept != null || Resemblance.hinted(terms, other)) && !Resemblance.idAgainstCount(terms, other)) {
                    options.add(new Option(column, slot, Resemblance.of(terms, other, 0, names), kept));
                }
            });
        }
        options.removeIf(option -> !worthProposing(option, names));
        Stream<Match> proposed = OneToOne.best(
                        options,
                        option -> option.column().index(),
                        Option::slot,
                        option -> OneToOne.weight(option.score()))
                .stream()
                .map(option -> option.earlier() != null ? option.earlier() : proposal(option, names));
        return Stream.concat(firm.stream(), proposed)
                .sorted(Comparator.comparingInt(match -> match.pair().column().index()))
                .toList();
    }

    private static long schemaOf(ProfiledColumn column) {
        return column.profile().schema().id();
    }

    private static boolean firm(Match match) {
        CandidatePair pair = match.pair();
        return match.accepted()
                || pair.confident()
                || (pair.name().whole() && pair.name().score() >= ACCEPTANCE.sureName());
    }

    private static boolean worthProposing(Option option, NameMatcher names) {
        if (option.earlier() != null) {
            return true;
        }
        // The assignment has weighed the names that the ontology knows on both sides.
        boolean known = option.column().name().term() != null
                && option.slot().firstMember().name().term() != null;
        return !known
                && option.found().score() >= RANKING.leastProposed()
                && CandidatePair.of(option.column(), option.slot(), names)
                        .otherMeaning()
                        .isEmpty();
    }

    private static Match proposal(Option option, NameMatcher names) {
        CandidatePair pair = CandidatePair.of(option.column(), option.slot(), names);
        String doubt = pair.oneCoding()
                ? ", which is too little to be sure"
                : ", but " + pair.coding().why();
        return new Match(
                pair,
                Match.Standing.SUSPECTED,
                option.found().score(),
                option.found().why() + doubt);
    }
}
