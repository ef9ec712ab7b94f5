package dev.tributary.operators.match;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.NameParsing;
import dev.tributary.operators.tuning.TermScores;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells which columns are keys and references, and what each identifies, also where no constraint says so. */
final class IdSubjects {
    private static final NameParsing PARSING = MatchParameters.DEFAULT.parsing();
    private static final TermScores TERMS = MatchParameters.DEFAULT.terms();
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern INITIALS = Pattern.compile("([^aeiou\\d]{1," + PARSING.mostInitials() + "})id");

    private final Glossary glossary;
    private final ListMultimap<String, TableId> byTitle = ArrayListMultimap.create();
    private final ListMultimap<String, ProfiledColumn> byName;

    IdSubjects(List<ProfiledColumn> schema, Glossary glossary) {
        this.glossary = glossary;
        this.byName = Multimaps.index(schema, column -> column.name().key());
        schema.stream()
                .map(ProfiledColumn::table)
                .distinct()
                .forEach(table -> byTitle.put(Words.key(Glossary.titleWords(table)), table));
    }

    /** The letters before "id" in a name such as {@code pid}; empty for any other name. */
    static String initials(ProfiledColumn column) {
        Matcher name = INITIALS.matcher(column.name().letters());
        return column.kind() != Kind.DECIMAL && column.kind() != Kind.FLOAT && name.matches() ? name.group(1) : "";
    }

    /** Whether its values only name rows, so that their type and format say nothing of their meaning. */
    static boolean surrogate(ProfiledColumn column) {
        return column.namedId() || !initials(column).isEmpty() || uuids(column);
    }

    ColumnTerms.Role role(ProfiledColumn column) {
        if (column.profile().references().containsKey(column.source().name())) {
            return ColumnTerms.Role.REFERENCE;
        }
        List<Term> name = glossary.name(column.name().words());
        boolean named = column.namedId()
                || !initials(column).isEmpty()
                || name.stream().anyMatch(term -> term.word().equals("id"));
        boolean own = key(stem(column)).equals(key(glossary.title(column.table())));
        // A social security number is unique too, and yet no table's key unless it is declared so.
        boolean key = column.rowKey()
                && (named || column.namedNumber() || column.source().role() == SourceColumn.Role.KEY);
        if (key || (named && (own || stem(column).isEmpty() || referredTo(column)))) {
            return ColumnTerms.Role.KEY;
        }
        boolean refers = named
                || column.source().role() == SourceColumn.Role.REFERENCE
                || uuids(column)
                || (!own && byTitle.containsKey(column.name().key()));
        return refers ? ColumnTerms.Role.REFERENCE : ColumnTerms.Role.VALUE;
    }

    /**
     * The tables whose rows a key or reference identifies. Without a foreign key those are the ones that it is named
     * after, or else those with a column of its name, if that is unique or its description names the table.
     */
    List<TableId> referents(ProfiledColumn column, ColumnTerms.Role role) {
        TableId declared = column.profile().references().get(column.source().name());
        if (role == ColumnTerms.Role.KEY || declared != null) {
            return List.of(declared != null ? declared : column.table());
        }
        Predicate<TableId> sibling =
                table -> table.source().equals(column.table().source());
        List<TableId> named =
                byTitle.get(key(stem(column))).stream().filter(sibling).toList();
        if (!named.isEmpty()) {
            return named;
        }
        List<Term> description = glossary.text(column.source().comment());
        return byName.get(column.name().key()).stream()
                .filter(other -> other.unique()
                        ? String.join("", Glossary.titleWords(other.table())).startsWith(initials(column))
                        : names(description, other.table()) && !other.table().equals(column.table()))
                .map(ProfiledColumn::table)
                .filter(sibling)
                .distinct()
                .toList();
    }

    /** Whether its namesakes in other tables are described as referring to its table. */
    private boolean referredTo(ProfiledColumn column) {
        return !byTitle.containsKey(key(stem(column)))
                && byName.get(column.name().key()).stream()
                        .anyMatch(other -> !other.table().equals(column.table())
                                && names(glossary.text(other.source().comment()), column.table()));
    }

    private boolean names(List<Term> description, TableId table) {
        return Term.covered(glossary.title(table), word -> word.among(description)) >= TERMS.sameSense();
    }

    /** Its name without words such as "id". */
    List<Term> stem(ProfiledColumn column) {
        return glossary.name(glossary.name(column.name().words()).stream()
                .map(Term::word)
                .filter(word -> !ProfiledColumn.ID_WORDS.contains(word))
                .toList());
    }

    private static String key(List<Term> terms) {
        return terms.stream().map(Term::word).collect(Collectors.joining());
    }

    private static boolean uuids(ProfiledColumn column) {
        List<String> values = column.values().forms();
        return !values.isEmpty() && values.stream().allMatch(UUID.asMatchPredicate());
    }
}
