package dev.tributary.operators.match;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.RankingScores;
import dev.tributary.state.change.TableId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Ranks the columns of some tables as candidates for the columns of others, by their names, descriptions, roles and
 * values. Either side may be without values. A rank is advice to a person, and merges nothing.
 */
public final class ColumnRanking {
    private static final RankingScores RANKING = MatchParameters.DEFAULT.ranking();

    private final NameMatcher names;
    private final List<TableTerms> sources;
    private final List<TableTerms> targets;
    private final Table<TableId, TableId, Double> affinities = HashBasedTable.create();
    private final Map<TableId, Double> greatestAffinities = new HashMap<>();

    /** A column that another may belong with. Its score is from 0 to 1. */
    public record Candidate(TableId table, String column, double score, String why) {}

    private ColumnRanking(List<DescribedTable> sources, List<DescribedTable> targets, Ontology ontology) {
        List<ProfiledColumn> left = columns(sources, ontology);
        List<ProfiledColumn> right = columns(targets, ontology);
        Glossary glossary =
                new Glossary(Stream.concat(left.stream(), right.stream()).toList(), ontology);
        this.names = new NameMatcher(ontology, false);
        this.sources = sources.stream()
                .map(table -> TableTerms.of(table, left, glossary))
                .toList();
        this.targets = targets.stream()
                .map(table -> TableTerms.of(table, right, glossary))
                .toList();
        for (TableTerms source : this.sources) {
            for (TableTerms target : this.targets) {
                double affinity = source.affinity(target);
                affinities.put(source.id(), target.id(), affinity);
                greatestAffinities.merge(source.id(), affinity, Math::max);
            }
        }
    }

    /** Give it all the tables of each side: they show which words are rare, and what an id refers to. */
    public static ColumnRanking of(List<DescribedTable> sources, List<DescribedTable> targets, Ontology ontology) {
        return new ColumnRanking(sources, targets, ontology);
    }

    private static List<ProfiledColumn> columns(List<DescribedTable> tables, Ontology ontology) {
        return tables.stream()
                .flatMap(table -> ProfiledColumn.of(table.profile(), ontology).stream())
                .toList();
    }

    /** The targets' columns for a column of a source, the best first. Columns that nothing speaks for are left out. */
    public List<Candidate> targetsFor(TableId table, String column, int most) {
        ColumnTerms source = find(sources, table, column);
        return best(targets, target -> compare(source, target), most);
    }

    /** The sources' columns for a column of a target, likewise. */
    public List<Candidate> sourcesFor(TableId table, String column, int most) {
        ColumnTerms target = find(targets, table, column);
        return best(sources, source -> compare(source, target), most);
    }

    /** How far two tables are about one subject, from 0 to 1, by their names and descriptions and their columns'. */
    public double affinity(TableId source, TableId target) {
        return Objects.requireNonNullElse(affinities.get(source, target), 0.0);
    }

    /**
     * Whether a candidate is a plain attribute in a table that one reference joins to {@code target}. One schema keeps
     * an address in its patients' table, and another beside it.
     */
    boolean beside(Candidate candidate, TableId target) {
        ColumnTerms.Role role =
                find(targets, candidate.table(), candidate.column()).role();
        return (role == ColumnTerms.Role.VALUE || role == ColumnTerms.Role.OTHER_TIME)
                && (refers(target, candidate.table()) || refers(candidate.table(), target));
    }

    private boolean refers(TableId table, TableId referent) {
        return targets.stream()
                .filter(each -> each.id().equals(table))
                .flatMap(each -> each.columns().stream())
                .anyMatch(column -> column.referents().contains(referent));
    }

    /** A pair counts in full only in the target table that is nearest to its source table. */
    private Resemblance compare(ColumnTerms source, ColumnTerms target) {
        double referents = 0;
        for (TableId left : source.referents()) {
            for (TableId right : target.referents()) {
                if (affinity(left, right) >= RANKING.leastAffinity()) {
                    referents = Math.max(referents, nearness(left, right));
                }
            }
        }
        double tables = nearness(source.column().table(), target.column().table());
        return Resemblance.of(source, target, referents, names)
                .times(RANKING.unrelatedTables() + (1 - RANKING.unrelatedTables()) * tables);
    }

    /** Their affinity, as a share of the greatest that the source table has. */
    private double nearness(TableId source, TableId target) {
        double greatest = greatestAffinities.getOrDefault(source, 0.0);
        return greatest == 0 ? 1 : affinity(source, target) / greatest;
    }

    private static ColumnTerms find(List<TableTerms> tables, TableId table, String column) {
        return tables.stream()
                .filter(each -> each.id().equals(table))
                .flatMap(each -> each.columns().stream())
                .filter(each -> each.column().source().name().equals(column))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(table + " has no column " + column));
    }

    /** Ties fall by name. A column that several schemas of a table have is listed once. */
    private static List<Candidate> best(List<TableTerms> tables, Function<ColumnTerms, Resemblance> compare, int most) {
        Set<List<Object>> seen = new HashSet<>();
        return tables.stream()
                .flatMap(table -> table.columns().stream())
                .map(other -> {
                    Resemblance found = compare.apply(other);
                    return new Candidate(
                            other.column().table(),
                            other.column().source().name(),
                            TableComparison.round(found.score()),
                            found.why());
                })
                .filter(candidate -> candidate.score() >= RANKING.leastRanked())
                .sorted(Comparator.comparingDouble(Candidate::score)
                        .reversed()
                        .thenComparing(candidate -> candidate.table().toString())
                        .thenComparing(Candidate::column))
                .filter(candidate -> seen.add(List.of(candidate.table(), candidate.column())))
                .limit(most)
                .toList();
    }
}
