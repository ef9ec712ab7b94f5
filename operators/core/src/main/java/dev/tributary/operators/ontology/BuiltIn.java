package dev.tributary.operators.ontology;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.io.Resources;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.rule.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The ontologies that ship with Tributary, with a pipeline's own concepts and synonyms added. */
public final class BuiltIn {
    public static final Splitter LIST = Splitter.on(',').trimResults().omitEmptyStrings();

    private static final List<Concept> CONCEPTS = Stream.of("general.txt", "healthcare.txt")
            .flatMap(BuiltIn::lines)
            .map(BuiltIn::parse)
            .toList();

    private final Map<String, Concept> byName = new LinkedHashMap<>();
    /** By a term's key, the name of its concept. */
    private final Map<String, String> owners = new HashMap<>();
    /** By a term's key, the term. */
    private final Map<String, String> terms = new LinkedHashMap<>();

    private BuiltIn() {
        for (Concept concept : CONCEPTS) {
            byName.put(concept.name(), concept);
            concept.terms()
                    .forEach(term -> checkArgument(
                            offer(term, concept.name()).equals(concept.name()), "Two concepts have the term %s", term));
        }
    }

    public static List<Concept> concepts(Rules rules) {
        return concepts(Vocabulary.unpack(rules.vocabulary()), rules.synonyms());
    }

    public static List<Concept> concepts(List<Rules.Synonym> synonyms) {
        return concepts(List.of(), synonyms);
    }

    /** A synonym's concept may be given by any of its terms, or be new. Its term leaves the concept that had it. */
    static List<Concept> concepts(List<Concept> imported, List<Rules.Synonym> synonyms) {
        BuiltIn all = new BuiltIn();
        all.add(imported);
        for (Rules.Synonym synonym : synonyms) {
            String owner = all.conceptOf(synonym.concept());
            all.owners.remove(key(synonym.term()));
            all.offer(synonym.term(), owner);
        }
        ListMultimap<String, String> listed = ArrayListMultimap.create();
        all.terms.forEach((key, term) -> listed.put(requireNonNull(all.owners.get(key)), term));
        return all.byName.values().stream()
                .map(concept -> new Concept(
                        concept.name(),
                        listed.get(concept.name()),
                        concept.broader(),
                        concept.related(),
                        concept.traits()))
                .toList();
    }

    /** A concept whose name is a known term extends that term's concept. A term that several claim is left out. */
    private void add(List<Concept> imported) {
        imported.forEach(concept -> conceptOf(concept.name()));
        SetMultimap<String, String> claims = HashMultimap.create();
        imported.forEach(concept -> concept.terms().forEach(term -> claims.put(key(term), conceptOf(concept.name()))));
        for (Concept concept : imported) {
            String name = conceptOf(concept.name());
            concept.terms().stream()
                    .filter(term -> claims.get(key(term)).size() == 1)
                    .forEach(term -> offer(term, name));
            Concept known = requireNonNull(byName.get(name));
            byName.put(
                    name,
                    new Concept(
                            name,
                            known.terms(),
                            links(known.broader(), concept.broader()),
                            links(known.related(), concept.related()),
                            known.traits()));
        }
    }

    private List<String> links(List<String> known, List<String> added) {
        return Stream.concat(known.stream(), added.stream().map(this::conceptOf))
                .distinct()
                .toList();
    }

    /** The name of the concept that has this term, which is founded if none has. */
    private String conceptOf(String term) {
        String owner = offer(term, term);
        byName.computeIfAbsent(owner, name -> new Concept(name, List.of(), List.of(), List.of(), List.of()));
        return owner;
    }

    /** Gives a term to a concept unless another has it, and returns the name of the one that does. */
    private String offer(String term, String concept) {
        String key = key(term);
        terms.putIfAbsent(key, term);
        return owners.computeIfAbsent(key, free -> concept);
    }

    private static String key(String term) {
        return Words.key(Words.of(term));
    }

    /** The fields of each line of one of this package's tables. */
    public static Stream<List<String>> lines(String resource) {
        try {
            return Resources.readLines(Resources.getResource(BuiltIn.class, resource), UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Splitter.on('|').trimResults()::splitToList);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Concept parse(List<String> fields) {
        checkArgument(fields.size() == 5, "A concept has five fields: %s", fields);
        return new Concept(
                fields.get(0),
                LIST.splitToList(fields.get(0) + "," + fields.get(1)),
                LIST.splitToList(fields.get(2)),
                LIST.splitToList(fields.get(3)),
                Words.written(fields.get(4)).stream()
                        .map(trait -> Concept.Trait.valueOf(trait.toUpperCase(Locale.ROOT)))
                        .toList());
    }
}
