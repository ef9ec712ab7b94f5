package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.link.TermFrequencies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses what is compared, and in which role, from the columns' headers and values. */
final class FieldChooser {
    private static final LinkParameters.Roles ROLES = LinkParameters.ROLES;
    private static final Set<LinkRole> ONE_OF_EACH = EnumSet.range(LinkRole.GIVEN_NAME, LinkRole.BIRTH_DATE);

    private final Headers headers;
    private final List<SampledColumn> columns;

    /** By the slot of each column. */
    private final Map<Integer, LinkRole> roles = new HashMap<>();

    private final List<SampledColumn> fullNames = new ArrayList<>();

    private FieldChooser(List<LinkColumn> offered, RowSample sample, Ontology ontology) {
        headers = new Headers(ontology);
        List<SampledColumn> sampled = offered.stream()
                .sorted(Comparator.comparingInt(LinkColumn::slot))
                .map(column -> SampledColumn.of(
                        column,
                        new LinkField.Reading(LinkField.Form.WHOLE, List.of(column.slot())),
                        sample.rows(),
                        row -> row.value(column.slot()),
                        headers.role(column.name())))
                .toList();
        List<SampledColumn> evidence = SplitDates.join(sampled, sample.rows()).stream()
                .filter(column -> column.column().chosen() || isEvidence(column, sample))
                .toList();
        columns = ColumnAligner.align(evidence, headers);
    }

    /** The fields, which have no word frequencies yet and are in no particular order. */
    static List<LinkField> choose(List<LinkColumn> columns, RowSample sample, Ontology ontology) {
        FieldChooser chooser = new FieldChooser(columns, sample, ontology);
        chooser.columns.forEach(column -> chooser.roles.put(column.slot(), firstRole(column)));
        if (!chooser.findPeople()) {
            chooser.findThings();
        }
        return chooser.fields();
    }

    private boolean isEvidence(SampledColumn column, RowSample sample) {
        LinkRole named = column.named();
        boolean numbering = column.column().use() == LinkColumn.Use.NUMBERING;
        boolean id = "id".equals(Iterables.getLast(Words.all(column.column().name()), ""));
        if (named != null && named != LinkRole.RECORD_NUMBER) {
            // A national_id is the same everywhere, and an address_id is one source's own.
            return named == LinkRole.IDENTIFIER || !(numbering && id);
        }
        boolean reference =
                numbering ? id || !ValueForms.areCodes(column) : id && column.distinctShare() < ROLES.distinct();
        return !column.sources().isEmpty()
                && !reference
                && !headers.isBookkeeping(column.column().name())
                && !ValueForms.isCounter(column, sample)
                && !ValueForms.areTimestamps(column)
                && (column.distinct() > 1 || column.held().count() <= 2);
    }

    private static LinkRole firstRole(SampledColumn column) {
        LinkRole named = column.named();
        LinkRole role = named == null || named == LinkRole.NAME ? ValueForms.role(column) : named;
        boolean code = role == LinkRole.RECORD_NUMBER || (named == null && role == LinkRole.CATEGORY);
        return code && column.column().use() == LinkColumn.Use.IDENTITY ? LinkRole.IDENTIFIER : role;
    }

    /** Gives out the roles of names and of the birth date, if the rows are people. */
    private boolean findPeople() {
        Optional<SampledColumn> birth = first(LinkRole.BIRTH_DATE)
                .or(() -> with(LinkRole.DATE)
                        .filter(column -> headers.concept(column.column().name()) == null
                                && ValueForms.years(column) >= ROLES.birthYears())
                        .max(Comparator.comparingLong(column -> column.held().count())));
        SampledColumn sex = first(LinkRole.SEX).orElse(null);
        boolean stated = sex != null || first(LinkRole.BIRTH_DATE).isPresent();
        NameFinder finder = new NameFinder(sex, stated || birth.isPresent());
        List<SampledColumn> full = open().filter(finder::isFullName).toList();

        Set<String> named = new HashSet<>();
        Stream.concat(full.stream(), with(LinkRole.GIVEN_NAME)).forEach(column -> named.addAll(column.sources()));
        Map<Integer, LinkRole> before = new HashMap<>(roles);
        List<SampledColumn> words =
                open().filter(column -> !full.contains(column)).toList();
        if (first(LinkRole.GIVEN_NAME).isEmpty()) {
            // Beside a family name, a column called "name" is the given name. Beside a full name, only a part of it is.
            first(LinkRole.FAMILY_NAME)
                    .flatMap(any -> words.stream()
                            .filter(column -> column.named() == LinkRole.NAME)
                            .findFirst())
                    .or(() -> finder.given(words.stream()
                            .filter(column -> !named.containsAll(column.sources()) || isPartOf(column, full))
                            .toList()))
                    .ifPresent(column -> roles.put(column.slot(), LinkRole.GIVEN_NAME));
        }
        Optional<SampledColumn> given = first(LinkRole.GIVEN_NAME);
        if (given.isPresent() && first(LinkRole.FAMILY_NAME).isEmpty()) {
            List<SampledColumn> rest =
                    open().filter(column -> !full.contains(column)).toList();
            rest.stream()
                    .filter(column -> column.named() == LinkRole.NAME)
                    .findFirst()
                    .or(() -> finder.family(rest, given.get()))
                    .ifPresent(column -> roles.put(column.slot(), LinkRole.FAMILY_NAME));
        }
        Optional<SampledColumn> name = given.or(() -> full.stream().findFirst());
        // A book has an author and a company a contact, but their own names come first.
        boolean people = name.isPresent()
                && (stated
                        || name.get().named() == LinkRole.GIVEN_NAME
                        || open().noneMatch(column -> !full.contains(column) && isNameOfThing(column, name.get())));
        if (people) {
            full.stream()
                    .filter(column -> column.named() == LinkRole.NAME || isOwnName(column, name.get()))
                    .forEach(fullNames::add);
            birth.ifPresent(column -> roles.put(column.slot(), LinkRole.BIRTH_DATE));
        } else {
            roles.putAll(before);
        }
        return people;
    }

    private boolean isNameOfThing(SampledColumn column, SampledColumn person) {
        return column.named() == LinkRole.NAME || (role(column) == LinkRole.TEXT && column.slot() < person.slot());
    }

    /** A second full name in the same rows may be that of a doctor or a parent. */
    private static boolean isOwnName(SampledColumn column, SampledColumn name) {
        return column.slot() == name.slot()
                || !name.sources().containsAll(column.sources())
                || isPartOf(name, List.of(column));
    }

    private static boolean isPartOf(SampledColumn part, List<SampledColumn> wholes) {
        return wholes.stream().anyMatch(whole -> {
            int[] both = IntStream.range(0, part.values().size())
                    .filter(row -> !part.values().get(row).isEmpty()
                            && !whole.values().get(row).isEmpty())
                    .limit(ROLES.fields() * 10L)
                    .toArray();
            long within = Arrays.stream(both)
                    .filter(row -> Folding.letters(whole.values().get(row))
                            .contains(Folding.letters(part.values().get(row))))
                    .count();
            return both.length > 0 && within >= ROLES.most() * both.length;
        });
    }

    /** A thing's name is the column that is called so, or else the first whose values are words and mostly distinct. */
    private void findThings() {
        open().filter(column -> column.named() == LinkRole.NAME)
                .max(Comparator.comparingDouble(SampledColumn::distinctShare))
                .or(() -> open().filter(column ->
                                role(column) == LinkRole.TEXT || column.share(Folding::hasDigit) < ROLES.distinct())
                        .filter(column -> column.distinctShare() >= ROLES.distinct())
                        .findFirst())
                .ifPresent(column -> roles.put(column.slot(), LinkRole.NAME));
    }

    private List<LinkField> fields() {
        List<LinkField> fields = new ArrayList<>();
        for (SampledColumn column : columns) {
            LinkRole role = role(column);
            boolean repeated = ONE_OF_EACH.contains(role) && FieldReader.position(fields, role) >= 0;
            if (!fullNames.contains(column) && (!column.sources().isEmpty() || !repeated)) {
                LinkRole own = !repeated ? role : role.isDate() ? LinkRole.DATE : LinkRole.CATEGORY;
                fields.add(new LinkField(
                        column.column().name(),
                        own,
                        column.column().hashed(),
                        column.readings(),
                        TermFrequencies.NONE));
            }
        }
        for (SampledColumn name : fullNames) {
            for (LinkRole part :
                    List.of(LinkRole.GIVEN_NAME, LinkRole.MIDDLE_NAME, LinkRole.FAMILY_NAME, LinkRole.SUFFIX)) {
                addReading(fields, part, name, LinkField.Form.FULL_NAME);
            }
        }
        Stream.concat(with(LinkRole.FAMILY_NAME), with(LinkRole.GIVEN_NAME))
                .filter(name -> !name.column().hashed())
                .forEach(name -> addReading(fields, LinkRole.SUFFIX, name, LinkField.Form.NAME_ENDING));
        return fields;
    }

    /** Lets the field of a role be read from a part of the column, where it has no value of its own. */
    private static void addReading(List<LinkField> fields, LinkRole role, SampledColumn column, LinkField.Form form) {
        List<LinkField.Reading> added = column.readings().stream()
                .map(whole -> new LinkField.Reading(form, whole.slots()))
                .toList();
        int position = FieldReader.position(fields, role);
        if (position < 0) {
            fields.add(new LinkField(
                    column.column().name() + " (" + role.label() + ")", role, false, added, TermFrequencies.NONE));
        } else if (!fields.get(position).hashed()) {
            LinkField field = fields.get(position);
            List<LinkField.Reading> all =
                    Stream.concat(field.readings().stream(), added.stream()).toList();
            fields.set(position, new LinkField(field.name(), role, false, all, TermFrequencies.NONE));
        }
    }

    /** The columns whose role says no more than that they hold words. */
    private Stream<SampledColumn> open() {
        return columns.stream().filter(column -> role(column) == LinkRole.TEXT || role(column) == LinkRole.CATEGORY);
    }

    private Stream<SampledColumn> with(LinkRole role) {
        return columns.stream().filter(column -> role(column) == role);
    }

    private Optional<SampledColumn> first(LinkRole role) {
        return with(role).findFirst();
    }

    private LinkRole role(SampledColumn column) {
        return requireNonNull(roles.get(column.slot()));
    }
}
