package dev.tributary.operators.match;

import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.mapping.TableProfile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a source table holds, by its name. The last word says so: a lab order is an order, and an order item is not.
 *
 * @param qualifiers the words before the last
 * @param aliases what the foreign keys to it call its rows, as {@code patient_id} does those of {@code person}
 */
record TableSubject(Name head, List<String> qualifiers, List<Name> aliases) {
    /** How far two tables' names show that they hold the same things, the weakest first. */
    enum Likeness {
        NONE,
        /** One may hold only some of the other's things, as patients are only some persons. */
        POSSIBLE,
        SAME
    }

    /** Empty if its name has no word that could tell. {@code profiles} are those of all source tables. */
    static Optional<TableSubject> of(TableId table, List<TableProfile> profiles, Ontology ontology) {
        List<String> words = Glossary.titleWords(table);
        if (words.isEmpty()) {
            return Optional.empty();
        }
        List<Name> aliases = profiles.stream()
                .flatMap(profile -> profile.references().entrySet().stream())
                .filter(reference -> reference.getValue().equals(table))
                .map(reference -> Words.of(reference.getKey()).stream()
                        .filter(word -> !ProfiledColumn.ID_WORDS.contains(word))
                        .collect(Collectors.joining(" ")))
                .distinct()
                .map(alias -> Name.of(alias, ontology))
                .toList();
        Name whole = Name.of(String.join(" ", words), ontology);
        int last = words.size() - 1;
        return Optional.of(
                whole.term() != null
                        ? new TableSubject(whole, List.of(), aliases)
                        : new TableSubject(Name.of(words.get(last), ontology), words.subList(0, last), aliases));
    }

    Likeness likeness(TableSubject other) {
        boolean alike = Words.key(qualifiers).equals(Words.key(other.qualifiers));
        // Purchase orders are no sales orders.
        if (!alike && !qualifiers.isEmpty() && !other.qualifiers.isEmpty()) {
            return Likeness.NONE;
        }
        if (same(head, other.head)) {
            return alike ? Likeness.SAME : Likeness.POSSIBLE;
        }
        if (isKindOf(other)) {
            return alike && other.isCalled(head) ? Likeness.SAME : Likeness.POSSIBLE;
        }
        return other.isKindOf(this) ? other.likeness(this) : Likeness.NONE;
    }

    private boolean isKindOf(TableSubject other) {
        Concept own = head.term();
        Concept theirs = other.head.term();
        return own != null && theirs != null && own.broader().contains(theirs.name());
    }

    private boolean isCalled(Name name) {
        return aliases.stream().anyMatch(alias -> same(alias, name));
    }

    private static boolean same(Name a, Name b) {
        return a.key().equals(b.key()) || a.synonymOf(b);
    }
}
