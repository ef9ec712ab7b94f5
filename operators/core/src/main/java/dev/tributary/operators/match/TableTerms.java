package dev.tributary.operators.match;

import com.google.common.primitives.Doubles;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.RankingScores;
import dev.tributary.state.change.TableId;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table as it is ranked.
 *
 * @param text its description, and the names and descriptions of its columns but the references
 */
record TableTerms(TableId id, List<Term> title, List<Term> description, List<ColumnTerms> columns, TermVector text) {
    private static final RankingScores RANKING = MatchParameters.DEFAULT.ranking();

    /** {@code schema} has the columns of all the tables on its side. */
    static TableTerms of(DescribedTable table, List<ProfiledColumn> schema, Glossary glossary) {
        List<ProfiledColumn> own = schema.stream()
                .filter(column -> column.profile().schema().id()
                        == table.profile().schema().id())
                .toList();
        List<ColumnTerms> columns =
                own.stream().map(ColumnTerms.reader(own, schema, glossary)).toList();
        Stream<Term> ofColumns = columns.stream()
                .filter(column -> column.role() != ColumnTerms.Role.REFERENCE)
                .flatMap(column -> Stream.concat(column.name().stream(), column.description().stream()));
        List<Term> description = glossary.text(table.description());
        return new TableTerms(
                table.id(),
                glossary.title(table.id()),
                description,
                columns,
                TermVector.of(Stream.concat(description.stream(), ofColumns)));
    }

    /** How far the two are about one subject, from 0 to 1. */
    double affinity(TableTerms other) {
        double named = Doubles.max(
                Term.likeness(title, other.title),
                Term.covered(title, word -> word.among(other.description)),
                Term.covered(other.title, word -> word.among(description)));
        double mentioned = (mentions(other.title) + other.mentions(title)) / 2;
        return 1
                - (1 - RANKING.titleWeight() * named)
                        * (1 - RANKING.mentionWeight() * mentioned)
                        * (1 - text.cosine(other.text));
    }

    /** The root of the share of its columns, the references aside, whose descriptions have the words. */
    private double mentions(List<Term> words) {
        return Math.sqrt(columns.stream()
                .filter(column -> column.role() != ColumnTerms.Role.REFERENCE)
                .mapToDouble(column -> Term.covered(words, word -> word.among(column.description())))
                .average()
                .orElse(0));
    }
}
