package dev.tributary.operators.match;

import com.google.common.collect.Maps;
import dev.tributary.operators.ontology.Meaning;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.UnitNames;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.profile.Values;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.NameParsing;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.mapping.Concept.Trait;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Conversion;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source column as the matcher sees it.
 *
 * @param names its name and, if that starts with a prefix, the rest of it
 * @param owned whether that prefix is its table's name or the last word of it, and so has a meaning
 * @param terse whether its table's names are nearly all cut to a few letters
 * @param description what its comment calls it
 * @param ontology by which its names were read
 * @param layout the family of types of each of its table's columns, by the letters of its name
 */
record ProfiledColumn(
        TableProfile profile,
        int index,
        List<Name> names,
        boolean owned,
        boolean terse,
        @Nullable Name description,
        Comment comment,
        Map<String, Kind> layout,
        Values values,
        Ontology ontology) {
    private static final NameParsing PARSING = MatchParameters.DEFAULT.parsing();

    static final Set<String> ID_WORDS = Set.of("id", "uuid", "guid", "key", "pk", "fk");
    private static final Set<String> AMOUNTS = Set.of("age", "amount", "duration", "number", "quantity", "total");
    private static final Set<String> NUMBER_WORDS = Set.of("no", "nr", "nbr", "number");

    static List<ProfiledColumn> of(TableProfile profile, Ontology ontology) {
        List<String> written = profile.schema().columnNames();
        List<Name> names = written.stream()
                .map(name -> Name.among(name, written, ontology))
                .toList();
        List<String> shared = sharedPrefix(names);
        List<String> table = Name.of(title(profile.schema().table()), ontology).words();
        List<String> noun = table.subList(Math.max(0, table.size() - 1), table.size());
        boolean terse = names.size() >= PARSING.terseColumns()
                && names.stream().filter(Name::positional).count() < PARSING.tersePositionalShare() * names.size()
                && names.stream()
                                .filter(name -> name.letters().length() <= PARSING.terseLetters())
                                .count()
                        >= PARSING.terseShare() * names.size();
        Map<String, Kind> layout = new HashMap<>();
        profile.schema()
                .columns()
                .forEach(column -> layout.put(
                        Words.letters(column.name()),
                        CodingCheck.family(column.type().kind())));
        List<ProfiledColumn> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Name name = names.get(i);
            int owner = Math.max(prefixLength(name, table), prefixLength(name, noun));
            int prefix = Math.max(prefixLength(name, shared), owner);
            Values values = new Values(
                    profile.columns().get(i), profile.schema().columns().get(i).type(), Map.of(), List.of(), null);
            List<Name> forms = prefix == 0 ? List.of(name) : List.of(name, name.without(prefix, ontology));
            columns.add(new ProfiledColumn(
                    profile,
                    i,
                    forms,
                    owner > 0,
                    terse,
                    ColumnContext.description(profile.schema().columns().get(i), profile.schema(), ontology),
                    Comment.of(profile.schema().columns().get(i).comment()),
                    layout,
                    values,
                    ontology));
        }
        return columns;
    }

    /** A table's name without its schema's. */
    static String title(TableId table) {
        return table.name().substring(table.name().lastIndexOf('.') + 1);
    }

    /** The words that nearly every name starts with. */
    private static List<String> sharedPrefix(List<Name> names) {
        List<String> shared = List.of();
        for (Name name : names.subList(0, Math.min(names.size(), PARSING.prefixCandidates()))) {
            for (int length = shared.size() + 1; length < name.words().size(); length++) {
                List<String> prefix = name.words().subList(0, length);
                if (names.stream()
                                .filter(other -> prefixLength(other, prefix) > 0)
                                .count()
                        >= Math.max(PARSING.prefixColumns(), PARSING.prefixShare() * names.size())) {
                    shared = prefix;
                }
            }
        }
        return shared;
    }

    private static int prefixLength(Name name, List<String> prefix) {
        boolean starts = name.words().size() > prefix.size()
                && Words.key(name.words().subList(0, prefix.size())).equals(Words.key(prefix));
        return starts ? prefix.size() : 0;
    }

    /** The column with its values as the rule has them. */
    ProfiledColumn under(ScopedRule rule) {
        return rule.recodes() || !rule.missing().isEmpty()
                ? with(rule.values(), rule.missing(), rule.conversion())
                : this;
    }

    private ProfiledColumn with(
            Map<String, String> replacements, List<String> missing, @Nullable Conversion conversion) {
        Values changed = new Values(sketch(), source().type(), replacements, missing, conversion);
        return new ProfiledColumn(profile, index, names, owned, terse, description, comment, layout, changed, ontology);
    }

    /** The column without some of the values that its source has. */
    ProfiledColumn without(List<String> missing) {
        return missing.isEmpty() ? this : with(Map.of(), missing, null);
    }

    /** What two columns have in common if they go by the same names, in the same unit. */
    List<String> spelling() {
        return names.stream().map(form -> form.key() + "/" + form.unit()).toList();
    }

    ColumnSketch sketch() {
        return profile.columns().get(index);
    }

    /**
     * Whether the two are twins: columns of the same name, in tables whose column names and types are all the same. A
     * column without values fits any type.
     */
    boolean twin(ProfiledColumn other) {
        return name().key().equals(other.name().key())
                && !name().positional()
                && Words.letters(source().name())
                        .equals(Words.letters(other.source().name()))
                && layout.keySet().equals(other.layout.keySet())
                && Maps.difference(layout, other.layout).entriesDiffering().values().stream()
                        .allMatch(kinds -> kinds.leftValue() == Kind.UNKNOWN || kinds.rightValue() == Kind.UNKNOWN);
    }

    /** Its full name, as {@code from} takes it: {@code south.person.gender}. */
    String pin() {
        return table() + "." + source().label();
    }

    SourceColumn source() {
        return profile.schema().columns().get(index);
    }

    TableId table() {
        return profile.schema().table();
    }

    Name name() {
        return names.get(0);
    }

    /** The unit of its values. Empty if none is stated, or a rule has converted them. */
    String unit() {
        return values.converted() ? "" : statedUnit();
    }

    /** The unit that its file's row of units, else its name, else its comment states. */
    String statedUnit() {
        if (!source().unit().isEmpty()) {
            return UnitNames.canonical(source().unit());
        }
        if (!name().unit().isEmpty()) {
            return name().unit();
        }
        String described = description == null ? "" : description.unit();
        return described.isEmpty() && kind().isNumeric() ? comment.unit() : described;
    }

    /** The listed concepts that its name or its comment stands for. */
    Stream<Concept> concepts() {
        return Stream.concat(names.stream(), Stream.ofNullable(description))
                .flatMap(name -> Stream.ofNullable(name.listed()))
                .filter(meaning -> meaning.certainty() > PARSING.conceptCertainty())
                .map(Meaning::concept);
    }

    boolean means(String concept) {
        return concepts().anyMatch(own -> own.name().equals(concept));
    }

    /** Its names' keys and their concepts: what another column must share to be its namesake or synonym. */
    Stream<String> labels(Ontology ontology) {
        return Stream.concat(names.stream(), Stream.ofNullable(description))
                .flatMap(name -> Stream.concat(
                        Stream.of(name.key()),
                        Stream.ofNullable(name.meaning(ontology))
                                .map(meaning -> "=" + meaning.concept().name())));
    }

    /** Whether its name is or contains a term of the ontology. */
    boolean hasKnownTerm() {
        return name().listed() != null || name().phrases().stream().anyMatch(phrase -> phrase.concept() != null);
    }

    Kind kind() {
        return values.type().kind();
    }

    /** Whether it holds times that cannot be placed on the time line. */
    boolean lacksZone() {
        return kind().isTemporal()
                && kind() != Kind.TIMESTAMPTZ
                && profile.schema().timezone() == null;
    }

    boolean identifier() {
        return source().role() != SourceColumn.Role.VALUE
                || has(Trait.IDENTIFIER)
                || namedId()
                || (namedNumber() && unique());
    }

    /** Whether it is named as a sum of money, a count or another number that stands for itself. */
    boolean amount() {
        return Stream.concat(
                        concepts(), name().phrases().stream().flatMap(phrase -> Stream.ofNullable(phrase.concept())))
                .anyMatch(concept -> AMOUNTS.contains(concept.name())
                        || concept.broader().stream().anyMatch(AMOUNTS::contains));
    }

    /** Whether it is its table's only key column or, if the table has no key, a unique identifier. */
    boolean rowKey() {
        List<String> key = profile.schema().ownKey();
        return key.isEmpty() ? identifier() && unique() : key.equals(List.of(source().name()));
    }

    boolean namedId() {
        List<String> words = name().words();
        return !words.isEmpty()
                && (ID_WORDS.contains(words.get(words.size() - 1))
                        || words.get(0).equals("id"));
    }

    /** Whether it is named as {@code Order No} is. */
    boolean namedNumber() {
        List<String> words = name().words();
        return words.size() > 1 && NUMBER_WORDS.contains(words.get(words.size() - 1));
    }

    boolean unique() {
        return profile.rows() > 1 && values.distinct() == profile.rows();
    }

    /** Whether tables on any subject might have it. */
    boolean generic() {
        return has(Trait.GENERIC);
    }

    boolean has(Trait trait) {
        for (Name name : names) {
            if (name.listed() != null && name.listed().has(trait)) {
                return true;
            }
        }
        return false;
    }
}
