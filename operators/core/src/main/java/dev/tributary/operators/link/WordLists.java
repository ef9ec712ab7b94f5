package dev.tributary.operators.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.io.Resources;
import dev.tributary.operators.ontology.Codes;
import dev.tributary.state.link.LinkRole;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The lists that ship with the linker: placeholders, nicknames and what is known of each role. */
final class WordLists {
    private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();
    private static final Splitter SPACES = Splitter.on(' ').omitEmptyStrings();

    static final Set<String> PLACEHOLDERS = placeholders("any");
    static final Set<String> PLACEHOLDER_NAMES = placeholders("name");
    static final Set<String> PLACEHOLDER_FULL_NAMES = placeholders("full name");
    static final Set<String> TITLES = placeholders("title");

    /** By name, the lines of nicknames.txt that have it. */
    private static final SetMultimap<String, Integer> NICKNAMES = nicknames();

    private static final Map<LinkRole, RolePrior> PRIORS =
            lines("roles.txt").collect(toMap(line -> LinkRole.valueOf(line.get(0)), WordLists::parsePrior));

    /** A line of roles.txt, which explains the components. */
    record RolePrior(List<Double> m, double chance, double sharedByKin, List<String> concepts, List<String> headers) {}

    private WordLists() {}

    static RolePrior prior(LinkRole role) {
        return requireNonNull(PRIORS.get(role));
    }

    static boolean areNicknames(String one, String other) {
        return NICKNAMES.containsKey(one) && !Collections.disjoint(NICKNAMES.get(one), NICKNAMES.get(other));
    }

    static boolean isGivenName(String word) {
        return NICKNAMES.containsKey(word)
                || (!TITLES.contains(word)
                        && !PLACEHOLDER_NAMES.contains(word)
                        && Codes.meaning(Codes.PERSON, word).isPresent());
    }

    private static RolePrior parsePrior(List<String> line) {
        return new RolePrior(
                SPACES.splitToStream(line.get(1))
                        .map(count -> Double.parseDouble(count) / 1000)
                        .toList(),
                1 / Double.parseDouble(line.get(2)),
                Double.parseDouble(line.get(3)),
                COMMAS.splitToList(line.get(4)),
                COMMAS.splitToStream(line.get(5)).map(Folding::letters).toList());
    }

    private static Set<String> placeholders(String kind) {
        return lines("placeholders.txt")
                .filter(line -> line.get(0).equals(kind))
                .flatMap(line -> COMMAS.splitToStream(line.get(1)))
                .map(Folding::letters)
                .collect(toSet());
    }

    private static SetMultimap<String, Integer> nicknames() {
        SetMultimap<String, Integer> groups = HashMultimap.create();
        List<List<String>> lines = lines("nicknames.txt").toList();
        for (int line = 0; line < lines.size(); line++) {
            for (String name : SPACES.split(lines.get(line).get(0))) {
                groups.put(Folding.letters(name), line);
            }
        }
        return groups;
    }

    private static Stream<List<String>> lines(String resource) {
        try {
            return Resources.readLines(Resources.getResource(WordLists.class, resource), UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Splitter.on('|').trimResults()::splitToList);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
