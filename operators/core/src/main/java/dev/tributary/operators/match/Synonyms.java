package dev.tributary.operators.match;

import dev.tributary.operators.ontology.Ontology;
import java.util.stream.Stream;

/** Teaches the ontology the names that a merge has shown to mean the same. */
final class Synonyms {
    private Synonyms() {}

    /** They take the concept of {@code b}, if it has one. */
    static void learn(Name a, Name b, Ontology ontology) {
        if (!a.key().equals(b.key()) && !a.positional() && !b.positional()) {
            String concept = Stream.of(b, a)
                    .flatMap(each -> Stream.ofNullable(each.meaning(ontology)))
                    .map(meaning -> meaning.concept().name())
                    .findFirst()
                    .orElse(String.join(" ", b.words()));
            ontology.learn(String.join(" ", a.words()), concept);
            ontology.learn(String.join(" ", b.words()), concept);
        }
    }
}
