package dev.tributary.operators.match;

import com.google.common.primitives.Doubles;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.TermScores;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A column as it is ranked: the terms of all that is written about it, and its role in its table.
 *
 * @param title the terms of its table's name
 * @param codes the terms of its values, if it has only a few
 * @param referents for a key or a reference, the tables whose rows it identifies
 * @param subjects the names of those, and its own without "id"
 * @param text its name and description together; empty without a description
 */
record ColumnTerms(
        ProfiledColumn column,
        Role role,
        List<Term> name,
        List<Term> title,
        List<Term> description,
        List<Term> codes,
        List<TableId> referents,
        List<List<Term>> subjects,
        TermVector text) {
    private static final TermScores TERMS = MatchParameters.DEFAULT.terms();

    enum Role {
        KEY,
        REFERENCE,
        /** It says when the row's event took place. */
        MAIN_TIME,
        OTHER_TIME,
        VALUE;

        boolean id() {
            return this == KEY || this == REFERENCE;
        }

        boolean time() {
            return this == MAIN_TIME || this == OTHER_TIME;
        }
    }

    /**
     * Reads any of the columns of one table.
     *
     * @param schema the columns of all the tables on its side, which show what its ids refer to
     */
    static Function<ProfiledColumn, ColumnTerms> reader(
            List<ProfiledColumn> columns, List<ProfiledColumn> schema, Glossary glossary) {
        IdSubjects ids = new IdSubjects(schema, glossary);
        MainTimes times = new MainTimes(columns, glossary);
        return column -> of(column, ids, times, glossary);
    }

    private static ColumnTerms of(ProfiledColumn column, IdSubjects ids, MainTimes times, Glossary glossary) {
        List<Term> title = glossary.title(column.table());
        List<Term> name =
                glossary
                        .name(column.names()
                                .get(column.owned() ? 0 : column.names().size() - 1)
                                .words())
                        .stream()
                        .map(term -> term.among(title) >= TERMS.sameSense() ? term.times(TERMS.titleWeight()) : term)
                        .toList();
        List<Term> description = glossary.text(column.source().comment());
        List<Term> codes = column.kind() == Kind.TEXT && column.values().distinct() <= TERMS.mostCodes()
                ? column.values().spellings().stream()
                        .flatMap(value -> glossary.text(value).stream())
                        .distinct()
                        .toList()
                : List.of();
        Role role = times.role(column).orElseGet(() -> ids.role(column));
        List<TableId> referents = role.id() ? ids.referents(column, role) : List.of();
        List<List<Term>> subjects = Stream.concat(referents.stream().map(glossary::title), Stream.of(ids.stem(column)))
                .filter(subject -> role.id() && !subject.isEmpty())
                .toList();
        return new ColumnTerms(
                column,
                role,
                name,
                title,
                description,
                codes,
                referents,
                subjects,
                TermVector.of(
                        description.isEmpty() ? Stream.empty() : Stream.concat(name.stream(), description.stream())));
    }

    /** How far a word of another column's name is found in what is written about this one. */
    double mentions(Term term) {
        return Doubles.max(
                term.among(name),
                TERMS.inTitle() * term.among(title),
                TERMS.inDescription() * term.among(description),
                TERMS.inCodes() * term.among(codes));
    }
}
