package dev.tributary.operators.match;

import com.google.common.collect.Multimaps;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.RankingScores;
import dev.tributary.state.change.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Pairs the columns of two schemas of several tables each. The tables are paired first, one to one, because an
 * {@code id} or a {@code date} is like another only if their tables are.
 */
final class SchemaMatch {
    private static final RankingScores RANKING = MatchParameters.DEFAULT.ranking();

    private SchemaMatch() {}

    /** A column of a source table, and one of a target table that it may belong with. */
    record Pair(TableId table, String column, ColumnRanking.Candidate candidate) {}

    /** @param fit their affinity, and how well their columns pair */
    private record TablePair(TableId source, TableId target, double fit) {}

    /** @param ranked every source column with every one of its candidates */
    static List<Pair> choose(List<Pair> ranked, ColumnRanking ranking) {
        List<Pair> options = ranked.stream()
                .filter(pair -> pair.candidate().score() >= RANKING.leastInPairedTables())
                .toList();
        Map<TableId, TableId> partners = partners(options, ranking);
        return best(options.stream()
                .filter(pair -> {
                    TableId partner = partners.get(pair.table());
                    return partner != null
                            && (partner.equals(pair.candidate().table())
                                    || (!partners.containsValue(pair.candidate().table())
                                            && ranking.beside(pair.candidate(), partner)
                                            && pair.candidate().score() >= RANKING.leastProposed()));
                })
                .toList());
    }

    private static Map<TableId, TableId> partners(List<Pair> options, ColumnRanking ranking) {
        List<TablePair> pairs = new ArrayList<>();
        Multimaps.index(options, Pair::table).asMap().forEach((source, ofSource) -> {
            long columns = ofSource.stream().map(Pair::column).distinct().count();
            Multimaps.index(ofSource, pair -> pair.candidate().table()).asMap().forEach((target, between) -> {
                double affinity = ranking.affinity(source, target);
                if (affinity >= RANKING.leastAffinity()) {
                    double paired = best(List.copyOf(between)).stream()
                            .mapToDouble(pair -> pair.candidate().score())
                            .sum();
                    pairs.add(
                            new TablePair(source, target, affinity + RANKING.pairedColumnsWeight() * paired / columns));
                }
            });
        });
        return OneToOne.best(pairs, TablePair::source, TablePair::target, pair -> OneToOne.weight(pair.fit())).stream()
                .collect(Collectors.toMap(TablePair::source, TablePair::target));
    }

    private static List<Pair> best(List<Pair> options) {
        return OneToOne.best(
                options,
                pair -> List.of(pair.table(), pair.column()),
                pair -> List.of(pair.candidate().table(), pair.candidate().column()),
                pair -> OneToOne.weight(pair.candidate().score()));
    }
}
