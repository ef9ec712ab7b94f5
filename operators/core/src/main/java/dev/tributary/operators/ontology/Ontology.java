package dev.tributary.operators.ontology;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.mapping.LearnedTerm;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Concepts, the terms that name them, and the terms learned from merges and pins. */
public final class Ontology {
    /** The {@link #closeness} of a concept and a broader one. */
    public static final double BROADER = 0.7;

    /** That of two concepts of which one lists the other as related. */
    public static final double RELATED = 0.5;

    private static final double SIBLING = 0.3;
    private static final double LEARNED = 0.95;
    private static final int SHORTEST_LEARNED = 4;
    private static final int SHORTEST_CLIPPED = 3;
    private static final int SHORTEST_EMBEDDED = 6;

    /** Words that leave a name's concept as it is. {@link Qualifiers} tells a total from what is added up. */
    private static final Set<String> FILLERS =
            Set.of("value", "level", "count", "number", "num", "flag", "reading", "result", "total", "cumulative");

    private final List<Concept> concepts;
    private final Map<String, Concept> byName = new HashMap<>();
    private final Map<String, Concept> byKey = new LinkedHashMap<>();
    private final Map<String, Concept> byWordSet = new HashMap<>();
    private final ListMultimap<String, List<String>> byInitials = ArrayListMultimap.create();
    private final Map<String, List<List<String>>> terms = new HashMap<>();
    private final Map<String, LearnedTerm> learned = new TreeMap<>();
    private @Nullable Ontology unlearned;

    public Ontology(List<Concept> concepts, List<LearnedTerm> learned) {
        this.concepts = List.copyOf(concepts);
        for (Concept concept : concepts) {
            byName.put(concept.name(), concept);
            List<List<String>> spelled = concept.terms().stream()
                    .map(Words::of)
                    .filter(words -> !words.isEmpty())
                    .toList();
            terms.put(concept.name(), spelled);
            for (List<String> words : spelled) {
                byKey.putIfAbsent(Words.key(words), concept);
                byWordSet.putIfAbsent(wordSet(words), concept);
                byInitials.put(initials(words), words);
            }
        }
        learned.forEach(term -> this.learned.put(keyOf(term.term()), term));
    }

    /** The same concepts without the learned terms. */
    public Ontology unlearned() {
        if (unlearned == null) {
            unlearned = new Ontology(concepts, List.of());
        }
        return unlearned;
    }

    public List<Concept> concepts() {
        return concepts;
    }

    public List<LearnedTerm> learned() {
        return List.copyOf(learned.values());
    }

    /** The concept that lists exactly this term. */
    public @Nullable Concept listed(List<String> words) {
        return byKey.get(Words.key(words));
    }

    /** What the words mean by the listed terms: as they are, in another order, without fillers, or with letters around. */
    public @Nullable Meaning recognize(List<String> words) {
        Concept exact = listed(words);
        if (exact != null) {
            return new Meaning(exact, 1);
        }
        Concept reordered = byWordSet.get(wordSet(words));
        if (reordered != null) {
            return new Meaning(reordered, 0.97);
        }
        Concept bare = listed(words.stream()
                .filter(word -> !FILLERS.contains(Words.singular(word)))
                .toList());
        if (bare != null && !bare.traits().contains(Concept.Trait.GENERIC)) {
            return new Meaning(bare, 0.85);
        }
        return words.size() == 1 ? embedded(words.get(0)) : composed(words);
    }

    /** Each word may be another term for that of a listed phrase, as in peak pulse. */
    private @Nullable Meaning composed(List<String> words) {
        List<String> usual = words.stream()
                .flatMap(word -> {
                    Concept concept = byKey.get(Words.singular(word));
                    return concept == null || word.length() < 3 ? Stream.of(word) : Words.of(concept.name()).stream();
                })
                .toList();
        Concept concept = byWordSet.get(wordSet(usual));
        return concept == null ? clipped(words) : new Meaning(concept, 0.9);
    }

    /** Each word may be the beginning of that of a listed phrase, as in fast gluc, if only one concept fits. */
    private @Nullable Meaning clipped(List<String> words) {
        List<Concept> fitting = byInitials.get(initials(words)).stream()
                .filter(term -> IntStream.range(0, term.size())
                        .allMatch(i -> term.get(i).equals(words.get(i))
                                || (words.get(i).length() >= SHORTEST_CLIPPED
                                        && term.get(i).startsWith(words.get(i)))))
                .flatMap(term -> Stream.ofNullable(listed(term)))
                .distinct()
                .toList();
        return fitting.size() == 1 ? new Meaning(fitting.get(0), 0.8) : null;
    }

    private static String initials(List<String> words) {
        return words.stream().map(word -> word.substring(0, 1)).collect(joining());
    }

    /**
     * Finds a term with a letter or two around it, as names without separators often have. The certainty is low,
     * because "unmarried" also has that form.
     */
    private @Nullable Meaning embedded(String word) {
        for (int length = word.length() - 1; length >= Math.max(SHORTEST_EMBEDDED, word.length() - 2); length--) {
            for (int start = 0; start + length <= word.length(); start++) {
                Concept concept = byKey.get(word.substring(start, start + length));
                if (concept != null) {
                    return new Meaning(concept, 0.6);
                }
            }
        }
        return null;
    }

    /** What a term, given by its {@link Words#key}, has been learned to mean. */
    public @Nullable Meaning recall(String key) {
        LearnedTerm term = learned.get(key);
        if (term == null || narrows(term.term(), term.concept())) {
            return null;
        }
        String name = term.concept();
        Concept concept = byName.get(name);
        return new Meaning(
                concept != null ? concept : new Concept(name, List.of(name), List.of(), List.of(), List.of()), LEARNED);
    }

    /** Learns a term, unless it already has a meaning or is so short that it could have many. */
    public void learn(String term, String concept) {
        String key = keyOf(term);
        if (key.length() >= SHORTEST_LEARNED && !byKey.containsKey(key) && !narrows(term, concept)) {
            learned.putIfAbsent(key, new LearnedTerm(term, concept));
        }
    }

    /**
     * Whether the term is one for a generic concept with more words, as "encounter id" is. It is the plain id only in
     * the table of encounters, so it says nothing of other tables.
     */
    private boolean narrows(String term, String name) {
        Concept concept = byName.get(name);
        List<String> words = Splitter.on(' ').splitToList(term);
        return concept != null
                && concept.traits().contains(Concept.Trait.GENERIC)
                && words.size() > 1
                && words.stream()
                        .flatMap(word -> Stream.ofNullable(listed(List.of(word))))
                        .anyMatch(part -> closeness(part, concept) >= BROADER);
    }

    private static String keyOf(String term) {
        return Words.key(Splitter.on(' ').splitToList(term));
    }

    /** The words of each of a concept's listed terms. */
    public List<List<String>> terms(Concept concept) {
        return terms.getOrDefault(concept.name(), List.of());
    }

    /** 1 for one concept, less for each kind of link between two, and 0 without one. */
    public static double closeness(Concept a, Concept b) {
        if (a.name().equals(b.name())) {
            return 1;
        }
        if (a.broader().contains(b.name()) || b.broader().contains(a.name())) {
            return BROADER;
        }
        if (a.related().contains(b.name()) || b.related().contains(a.name())) {
            return RELATED;
        }
        return Collections.disjoint(a.broader(), b.broader()) ? 0 : SIBLING;
    }

    private static String wordSet(List<String> words) {
        return words.stream().map(Words::singular).sorted().collect(joining(" "));
    }
}
