package dev.tributary.operators.match;

import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.mapping.Concept;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells whether two id columns identify different things, as {@code patient_id} and {@code provider_id} do. That both
 * are identifiers is no reason to merge them.
 */
final class IdConflicts {
    /** Words for a table as such, which say nothing of what it holds. */
    static final Set<String> CONTAINERS =
            Set.of("data", "table", "tbl", "export", "extract", "list", "master", "info", "dim", "fact");

    private final NameMatcher names;

    IdConflicts(Ontology ontology) {
        this.names = new NameMatcher(ontology.unlearned(), false);
    }

    /** Why they name different things, if both are ids and they do. */
    Optional<String> difference(ProfiledColumn a, ProfiledColumn b) {
        if (!a.namedId() || !b.namedId() || a.twin(b)) {
            return Optional.empty();
        }
        Name left = subject(a);
        Name right = subject(b);
        if (left.key().equals(right.key()) || alike(left, right)) {
            return Optional.empty();
        }
        boolean known = known(left).term() != null && known(right).term() != null;
        boolean differ;
        if (own(a) && own(b)) {
            // Tables that merge hold the same things, unless they are known as unrelated ones.
            differ = known && !a.name().key().equals(b.name().key()) && closeness(known(left), known(right)) == 0;
        } else if (own(a) || own(b)) {
            ProfiledColumn foreign = own(a) ? b : a;
            ProfiledColumn key = own(a) ? a : b;
            differ = !alike(subject(foreign), title(key)) && (known || !foreign.rowKey());
        } else {
            differ = readable(left) && readable(right);
        }
        return differ
                ? Optional.of("one identifies " + left.text() + " and the other " + right.text())
                : Optional.empty();
    }

    /** Whether it identifies the things that its own table holds. */
    private boolean own(ProfiledColumn id) {
        return bare(id)
                || alike(subject(id), title(id))
                || (id.rowKey() && id.source().role() == SourceColumn.Role.KEY);
    }

    /** Whether it is or holds a term, and so is no code name that might stand for anything. */
    private static boolean readable(Name subject) {
        return subject.term() != null || subject.phrases().stream().anyMatch(phrase -> phrase.concept() != null);
    }

    private static boolean bare(ProfiledColumn id) {
        Concept term = id.name().term();
        return id.name().words().size() == 1 || (term != null && term.name().equals("identifier"));
    }

    private Name subject(ProfiledColumn id) {
        return bare(id)
                ? title(id)
                : name(id.name().words().stream()
                        .filter(word -> !ProfiledColumn.ID_WORDS.contains(word))
                        .toList());
    }

    private Name title(ProfiledColumn column) {
        return name(Words.of(ProfiledColumn.title(column.table())));
    }

    /** The last word says what a thing is: a lab order is an order, and an order item is not. */
    private boolean alike(Name a, Name b) {
        return Stream.of(a, head(a))
                .anyMatch(left -> Stream.of(b, head(b)).anyMatch(right -> {
                    NameSimilarity found = names.compare(left, right);
                    return (found.whole() && found.score() > 0) || closeness(left, right) >= Ontology.BROADER;
                }));
    }

    /** The subject if it is a term, and otherwise its last word: "lab result" is looked up as "result". */
    private Name known(Name subject) {
        return subject.term() == null ? head(subject) : subject;
    }

    private Name head(Name name) {
        List<String> words = name.words().stream()
                .filter(word -> !CONTAINERS.contains(word) && !Character.isDigit(word.charAt(0)))
                .toList();
        return words.isEmpty() ? name : name(words.subList(words.size() - 1, words.size()));
    }

    private static double closeness(Name a, Name b) {
        Concept left = a.term();
        Concept right = b.term();
        return left == null || right == null ? 0 : Ontology.closeness(left, right);
    }

    private Name name(List<String> words) {
        return Name.of(String.join(" ", words), names.ontology());
    }
}
