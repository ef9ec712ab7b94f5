package dev.tributary.operators.match;

import com.google.common.collect.ImmutableMap;
import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Scores;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The matcher's view of two tables or two schemas, as the {@code match} command prints it.
 *
 * @param decision {@code merge} or {@code separate}
 * @param candidates for each source column, the target's columns that it may belong with
 */
public record TableMatch(
        double mvrs,
        double frs,
        double rs,
        double tor,
        double dcom,
        double fcom,
        String decision,
        List<ColumnPair> pairs,
        Map<String, List<Choice>> candidates) {
    /** How many candidates a column gets unless another number is asked for. */
    public static final int CANDIDATES = 5;

    public TableMatch {
        pairs = List.copyOf(pairs);
        candidates = ImmutableMap.copyOf(candidates);
    }

    /**
     * Two columns, by their names in the sources.
     *
     * @param status {@code accepted} or {@code proposed}
     */
    public record ColumnPair(String source, String target, double score, String status, String why) {}

    /** A candidate for a source column. */
    public record Choice(String target, double score, String why) {}

    /** The same with each side's columns under other names. */
    public TableMatch named(UnaryOperator<String> source, UnaryOperator<String> target) {
        Map<String, List<Choice>> renamed = new LinkedHashMap<>();
        candidates.forEach((column, choices) -> renamed.put(
                source.apply(column),
                choices.stream()
                        .map(choice -> new Choice(target.apply(choice.target), choice.score, choice.why))
                        .toList()));
        List<ColumnPair> paired = pairs.stream()
                .map(pair -> new ColumnPair(
                        source.apply(pair.source), target.apply(pair.target), pair.score, pair.status, pair.why))
                .toList();
        return new TableMatch(mvrs, frs, rs, tor, dcom, fcom, decision, paired, renamed);
    }

    /** Scores {@code source} against the node that {@code target} would found. */
    public static TableMatch of(TableProfile source, TableProfile target) {
        return of(List.of(DescribedTable.of(source)), List.of(DescribedTable.of(target)), CANDIDATES);
    }

    /**
     * Where a side has several tables, its columns are called {@code table.column}. The six scores, which are of one
     * table against one node, are then 0.
     *
     * @param most how many candidates to list for each column
     */
    public static TableMatch of(List<DescribedTable> sources, List<DescribedTable> targets, int most) {
        Ontology ontology = new Ontology(BuiltIn.concepts(List.of()), List.of());
        ColumnRanking ranking = ColumnRanking.of(sources, targets, ontology);
        Map<String, List<Choice>> ranked = new LinkedHashMap<>();
        List<SchemaMatch.Pair> all = new ArrayList<>();
        for (DescribedTable source : sources) {
            for (String column : source.profile().schema().columnNames()) {
                List<ColumnRanking.Candidate> found = ranking.targetsFor(source.id(), column, Integer.MAX_VALUE);
                found.forEach(each -> all.add(new SchemaMatch.Pair(source.id(), column, each)));
                ranked.put(
                        name(source.id(), column, sources),
                        found.stream()
                                .map(each -> new Choice(
                                        name(each.table(), each.column(), targets), each.score(), each.why()))
                                .toList());
            }
        }
        if (sources.size() == 1 && targets.size() == 1) {
            return of(sources.get(0).profile(), targets.get(0).profile(), ontology)
                    .listing(ranked, most);
        }
        // Nothing shows that columns without values are in one coding, so no pair is accepted.
        List<ColumnPair> pairs = SchemaMatch.choose(all, ranking).stream()
                .map(pair -> new ColumnPair(
                        name(pair.table(), pair.column(), sources),
                        name(pair.candidate().table(), pair.candidate().column(), targets),
                        pair.candidate().score(),
                        "proposed",
                        pair.candidate().why()))
                .toList();
        return new TableMatch(0, 0, 0, 0, 0, 0, "separate", pairs, Map.of()).listing(ranked, most);
    }

    private static TableMatch of(TableProfile source, TableProfile target, Ontology ontology) {
        DataNode node = new DataNodes(new Rules(List.of(), List.of(), List.of()), ontology)
                .admit(target, List.of(target))
                .node();
        List<ProfiledColumn> columns = ProfiledColumn.of(source, ontology);
        TableComparison comparison = TableComparison.of(source.schema().table(), columns, node, ontology);
        List<ColumnPair> pairs =
                RankedProposals.revise(columns, columns, node, node.slots(), comparison.matches(), ontology).stream()
                        .map(match -> new ColumnPair(
                                match.pair().column().source().name(),
                                match.pair().slot().firstMember().source().name(),
                                TableComparison.round(match.score()),
                                match.accepted() ? "accepted" : "proposed",
                                match.why()))
                        .toList();
        Scores scores = comparison.scores();
        return new TableMatch(
                scores.mvrs(),
                scores.frs(),
                scores.rs(),
                scores.tor(),
                scores.dcom(),
                scores.fcom(),
                comparison.obstacle() == null ? "merge" : "separate",
                pairs,
                Map.of());
    }

    private static String name(TableId table, String column, List<DescribedTable> side) {
        return side.size() > 1 ? table.name() + "." + column : column;
    }

    /** The same with each column's best candidates, which its partner leads. */
    private TableMatch listing(Map<String, List<Choice>> ranked, int most) {
        Map<String, List<Choice>> best = new LinkedHashMap<>(ranked);
        for (ColumnPair pair : pairs) {
            Stream<Choice> others = ranked.getOrDefault(pair.source, List.of()).stream()
                    .filter(choice -> !choice.target.equals(pair.target));
            double score = ranked.getOrDefault(pair.source, List.of()).stream()
                    .filter(choice -> choice.target.equals(pair.target))
                    .mapToDouble(Choice::score)
                    .reduce(pair.score, Math::max);
            best.put(
                    pair.source,
                    Stream.concat(Stream.of(new Choice(pair.target, score, pair.why)), others)
                            .toList());
        }
        best.replaceAll((column, choices) -> choices.stream().limit(most).toList());
        return new TableMatch(mvrs, frs, rs, tor, dcom, fcom, decision, pairs, best);
    }
}
