package dev.tributary.operators.match;

import static java.util.stream.Collectors.toSet;

import dev.tributary.operators.tuning.AcceptanceThresholds;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.PairScores;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Pairs source columns with warehouse columns, one to one, for the greatest total score. */
final class Assignment {
    private static final PairScores PAIRS = MatchParameters.DEFAULT.pairs();
    private static final AcceptanceThresholds ACCEPTANCE = MatchParameters.DEFAULT.acceptance();

    private Assignment() {}

    /** The matches, in the order of {@code columns}. */
    static List<Match> of(List<ProfiledColumn> columns, List<MergedColumn> slots, NameMatcher names) {
        // Ties fall by name, so that the order of the columns decides nothing.
        List<ProfiledColumn> left = columns.stream()
                .sorted(Comparator.comparing(column -> column.source().name()))
                .toList();
        List<MergedColumn> right =
                slots.stream().sorted(Comparator.comparing(MergedColumn::name)).toList();
        Shortlist shortlist = new Shortlist(right, names.ontology());
        List<CandidatePair> all = new ArrayList<>();
        for (ProfiledColumn column : left) {
            shortlist.of(column).forEach(slot -> all.add(CandidatePair.of(column, right.get(slot), names)));
        }
        all.removeIf(CandidatePair::unrelatedIds);
        double least = PAIRS.leastProposed()
                + PAIRS.guessPenalty()
                        * StrictMath.log(Math.max(1, slots.size() / PAIRS.fewColumns()))
                        / StrictMath.log(2);
        List<CandidatePair> candidates = all.stream()
                .filter(pair -> pair.score() >= (pair.guessed() ? least : PAIRS.leastProposed()))
                .toList();
        List<CandidatePair> chosen = best(candidates, Assignment::weight);

        Set<Integer> paired = chosen.stream().map(pair -> pair.column().index()).collect(toSet());
        Set<MergedColumn> filled = chosen.stream().map(CandidatePair::slot).collect(toSet());
        List<CandidatePair> unpaired = all.stream()
                .filter(pair -> !paired.contains(pair.column().index()) && !filled.contains(pair.slot()))
                .toList();
        List<CandidatePair> suspects = best(
                UnpairedColumns.suspects(unpaired, chosen, columns.size(), slots.size()),
                pair -> Math.rint(1e6 * UnpairedColumns.fit(pair) * UnpairedColumns.fit(pair)));
        return Stream.concat(
                        chosen.stream().map(pair -> judge(pair, candidates, chosen)),
                        suspects.stream()
                                .map(pair -> new Match(
                                        pair,
                                        Match.Standing.SUSPECTED,
                                        "the best fit among the columns left over: " + pair.why())))
                .sorted(Comparator.comparingInt(match -> match.pair().column().index()))
                .toList();
    }

    /** The one-to-one subset of the greatest weight. */
    private static List<CandidatePair> best(List<CandidatePair> candidates, ToDoubleFunction<CandidatePair> weight) {
        return OneToOne.best(candidates, pair -> pair.column().index(), CandidatePair::slot, weight);
    }

    /** A pair's weight in the assignment. */
    private static double weight(CandidatePair pair) {
        double score = pair.score()
                + (acceptable(pair) ? PAIRS.acceptableBonus() : 0)
                + (pair.sameName() ? PAIRS.sameNameBonus() : 0)
                + (pair.twins() ? PAIRS.twinBonus() : 0);
        // After two columns have swapped names, both warehouse columns have had both.
        boolean namesake = pair.sameName()
                && Pins.sameName(pair.column().source().name(), pair.slot().name());
        return OneToOne.weight(score) + (namesake ? 1 : 0);
    }

    private static boolean acceptable(CandidatePair pair) {
        return pair.confident() && pair.oneCoding() && pair.otherMeaning().isEmpty();
    }

    private static Match judge(CandidatePair pair, List<CandidatePair> candidates, List<CandidatePair> chosen) {
        Optional<String> conflict = pair.otherMeaning();
        if (conflict.isPresent()) {
            return Match.proposed(pair, pair.name().why() + ", but " + conflict.get());
        }
        if (!pair.oneCoding()) {
            return Match.proposed(
                    pair, pair.name().why() + ", but " + pair.coding().why());
        }
        if (!pair.column().source().lineage().isEmpty()
                && pair.slot().fedBy(pair.column().table())) {
            return Match.proposed(pair, pair.why() + ", but its source says that it is another column");
        }
        if (!pair.confident()) {
            return Match.proposed(pair, pair.why() + ", which is too little to be sure");
        }
        for (CandidatePair other : pair.sameName() ? List.<CandidatePair>of() : candidates) {
            boolean sameColumn = other.column().index() == pair.column().index();
            boolean sameSlot = other.slot().equals(pair.slot());
            if (sameColumn != sameSlot
                    && other.score() > pair.score() - ACCEPTANCE.rivalMargin()
                    && other.oneCoding()
                    && other.otherMeaning().isEmpty()
                    && !hasBetterPartner(other, sameColumn, chosen)) {
                String rival = sameColumn
                        ? other.slot().name()
                        : other.column().source().name();
                return Match.proposed(pair, pair.why() + ", but " + rival + " fits about as well");
            }
        }
        return new Match(
                pair, Match.Standing.ACCEPTED, pair.why() + (pair.unproven() ? "; " + Suggestion.UNPROVEN : ""));
    }

    /** Whether the rival's other end has a clearly better partner, so that it is no real rival. */
    private static boolean hasBetterPartner(CandidatePair rival, boolean bySlot, List<CandidatePair> chosen) {
        return chosen.stream()
                .filter(pair -> bySlot
                        ? pair.slot().equals(rival.slot())
                        : pair.column().index() == rival.column().index())
                .anyMatch(pair -> pair.sameName() || pair.score() >= rival.score() + ACCEPTANCE.rivalMargin());
    }
}
