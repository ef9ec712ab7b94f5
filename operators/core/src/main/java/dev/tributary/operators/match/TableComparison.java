package dev.tributary.operators.match;

import dev.tributary.operators.ontology.Meaning;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.TableScores;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.mapping.Scores;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source table scored against a data node. docs/matching.md gives the formulas.
 *
 * @param title how alike the tables' own names are
 * @param obstacle why the two should not merge; null if they should
 */
record TableComparison(
        DataNode node,
        List<Match> matches,
        Scores scores,
        double title,
        @Nullable String obstacle) {
    private static final TableScores TABLES = MatchParameters.DEFAULT.tables();

    /** Once the two are found to hold the same things, their columns are matched again in that light. */
    static TableComparison of(TableId table, List<ProfiledColumn> columns, DataNode node, Ontology ontology) {
        TableComparison first = compare(table, columns, node, ontology, false);
        if (first.obstacle != null || columns.stream().noneMatch(ProfiledColumn::owned)) {
            return first;
        }
        return settled(table, columns, node, ontology);
    }

    /** The comparison with a node that the table is to join in any case. */
    static TableComparison settled(TableId table, List<ProfiledColumn> columns, DataNode node, Ontology ontology) {
        TableComparison found = compare(table, columns, node, ontology, true);
        return new TableComparison(node, found.matches, found.scores, found.title, null);
    }

    private static TableComparison compare(
            TableId table, List<ProfiledColumn> columns, DataNode node, Ontology ontology, boolean sameThings) {
        NameMatcher names = new NameMatcher(ontology, sameThings);
        List<Match> matches = Assignment.of(columns, node.slots(), names);
        List<CandidatePair> pairs = matches.stream()
                .filter(match -> match.standing() != Match.Standing.SUSPECTED)
                .map(Match::pair)
                .toList();
        Name title = Name.of(ProfiledColumn.title(table), ontology);
        double alike = Stream.concat(
                        Stream.of(node.name()), node.tables().stream().map(ProfiledColumn::title))
                .map(other -> names.compare(title, Name.of(other, ontology)))
                .mapToDouble(NameSimilarity::score)
                .max()
                .orElse(0);
        List<ProfiledColumn> judged = alike >= TABLES.sameNames() ? wanted(columns, pairs, node) : columns;
        double width = weight(judged);
        double nodeWidth = node.schemas().stream()
                .mapToDouble(TableComparison::weight)
                .average()
                .orElse(0);
        double common = sum(pairs, pair -> 1);
        double frs = share(sum(pairs, CandidatePair::score), width);
        double rs = relatedness(judged, node, pairs, ontology);
        double tor = share(sum(pairs, pair -> pair.values().agreement()), common);
        double lacking = nodeWidth
                - weight(pairs.stream().map(pair -> pair.slot().firstMember()).toList());
        double dcom = share(2 * common, width + common + Math.max(0, lacking));
        double fcom = share(
                sum(pairs, pair -> variety(pair) * pair.values().overlap()), sum(pairs, TableComparison::variety));
        Scores scores = new Scores(
                round(TABLES.frsWeight() * frs + TABLES.rsWeight() * rs + TABLES.torWeight() * tor),
                round(frs),
                round(rs),
                round(tor),
                round(dcom),
                round(fcom));

        boolean titled = alike >= TABLES.sameNames()
                || (dcom >= TABLES.closeDcom()
                        && (alike >= TABLES.alikeNames() || pairs.stream().anyMatch(pair -> keyedAlike(pair, names))));
        return new TableComparison(node, matches, scores, alike, obstacle(columns, node, pairs, scores, titled));
    }

    /**
     * The columns that count for and against a table whose name is the node's. A model is meant to leave columns out, so against
     * it only as many count as it has columns to spare.
     */
    private static List<ProfiledColumn> wanted(List<ProfiledColumn> columns, List<CandidatePair> pairs, DataNode node) {
        if (node.declared() == null) {
            return columns;
        }
        Set<Integer> paired = pairs.stream().map(pair -> pair.column().index()).collect(Collectors.toSet());
        long spare = node.slots().stream().filter(MergedColumn::declared).count()
                - pairs.stream().filter(pair -> pair.slot().declared()).count();
        return Stream.concat(
                        pairs.stream().map(CandidatePair::column),
                        columns.stream()
                                .filter(column -> !paired.contains(column.index()))
                                .sorted(Comparator.comparing(ProfiledColumn::generic))
                                .limit(spare))
                .toList();
    }

    /** Two tables with one row for each patient id are both of patients, whatever they are called. A bare id says nothing. */
    private static boolean keyedAlike(CandidatePair pair, NameMatcher names) {
        ProfiledColumn key = pair.column();
        return key.rowKey()
                && key.name().words().size() > 1
                && !bare(key)
                && pair.slot().spellings().stream()
                        .anyMatch(other -> other.rowKey()
                                && !bare(other)
                                && names.compare(key.name(), other.name()).score() >= TABLES.sameKeys());
    }

    private static boolean bare(ProfiledColumn key) {
        Meaning meaning = key.name().listed();
        return meaning != null && meaning.concept().broader().isEmpty();
    }

    /** Which of several nodes is the nearest. */
    double rank() {
        return scores.mvrs() + TABLES.rankDcomWeight() * scores.dcom() + TABLES.rankNameWeight() * title;
    }

    private static @Nullable String obstacle(
            List<ProfiledColumn> columns, DataNode node, List<CandidatePair> pairs, Scores scores, boolean titled) {
        if (scores.mvrs() < TABLES.leastMvrs() || scores.dcom() < TABLES.leastDcom()) {
            return "they have too little in common";
        }
        // Orders and payments refer to the same customers, so keys tell something only under like table names.
        Predicate<ProfiledColumn> telling = column -> !column.generic() && (titled || !column.identifier());
        long shared = pairs.stream()
                .filter(pair -> pair.name().whole()
                        && telling.test(pair.column())
                        && telling.test(pair.slot().firstMember()))
                .count();
        long fewest = Stream.concat(Stream.of(columns), node.schemas().stream())
                .mapToLong(schema -> schema.stream().filter(telling).count())
                .min()
                .orElse(0);
        long needed = titled ? Math.min(1, fewest) : Math.max(TABLES.sharedColumns(), (fewest + 2) / 3);
        return shared >= needed ? null : "what they share does not show that they hold the same things";
    }

    /** The mean closeness of each source column to the node's nearest concept or, lacking one, to its partner's name. */
    private static double relatedness(
            List<ProfiledColumn> columns, DataNode node, List<CandidatePair> pairs, Ontology ontology) {
        List<Concept> concepts = node.slots().stream()
                .flatMap(slot -> concepts(slot.firstMember(), ontology))
                .distinct()
                .toList();
        Map<Integer, Double> byName = new HashMap<>();
        pairs.forEach(pair -> byName.put(pair.column().index(), pair.nameScore()));
        double total = 0;
        for (ProfiledColumn column : columns) {
            double nearest = concepts(column, ontology)
                    .flatMapToDouble(own -> concepts.stream().mapToDouble(other -> Ontology.closeness(own, other)))
                    .max()
                    .orElse(0);
            total += weight(column) * Math.max(nearest, byName.getOrDefault(column.index(), 0.0));
        }
        return share(total, weight(columns));
    }

    private static Stream<Concept> concepts(ProfiledColumn column, Ontology ontology) {
        return column.names().stream()
                .flatMap(name -> Stream.ofNullable(name.meaning(ontology)))
                .map(Meaning::concept);
    }

    /** Any two flags have their values in common, so only varied columns can show that records are. */
    private static double variety(CandidatePair pair) {
        return StrictMath.log(Math.max(1, pair.column().values().distinct()));
    }

    private static double sum(List<CandidatePair> pairs, ToDoubleFunction<CandidatePair> measure) {
        return pairs.stream()
                .mapToDouble(pair -> weight(pair.column()) * measure.applyAsDouble(pair))
                .sum();
    }

    private static double weight(List<ProfiledColumn> columns) {
        return columns.stream().mapToDouble(TableComparison::weight).sum();
    }

    private static double weight(ProfiledColumn column) {
        return column.generic() ? TABLES.genericWeight() : 1;
    }

    private static double share(double part, double whole) {
        return whole == 0 ? 0 : Math.min(1, part / whole);
    }

    static double round(double score) {
        return Math.rint(score * 1000) / 1000;
    }
}
