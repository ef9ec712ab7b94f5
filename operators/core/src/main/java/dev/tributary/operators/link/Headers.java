package dev.tributary.operators.link;

import dev.tributary.operators.ontology.Meaning;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.link.LinkRole;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a column's role from its name. */
final class Headers {
    private static final Set<String> BOOKKEEPING =
            Set.of("identifier", "created at", "updated at", "deleted at", "source", "version");
    private static final Set<String> BOOKKEEPING_WORDS =
            Set.of("created", "updated", "modified", "changed", "loaded", "inserted", "creator", "voided");

    /** Words that say whose value it is, or in which table, and leave its role as it is. */
    private static final Set<String> OWNERS = Set.of(
            "patient",
            "pat",
            "pt",
            "person",
            "customer",
            "cust",
            "client",
            "member",
            "employee",
            "voter",
            "student",
            "res",
            "home",
            "legal",
            "current",
            "code",
            "cd");

    private static final double CERTAIN = 0.8;

    private final Ontology ontology;

    Headers(Ontology ontology) {
        this.ontology = ontology;
    }

    @Nullable
    LinkRole role(String header) {
        List<String> words = Words.all(header);
        List<String> bare =
                words.stream().filter(word -> !OWNERS.contains(word)).toList();
        LinkRole role = listed(header);
        if (role == null && !bare.isEmpty() && bare.size() < words.size()) {
            role = listed(String.join(" ", bare));
        }
        if (role == null && bare.size() > 1) {
            // Any part of an address is one, whatever else the header says: address_2, city_village, mailing_zip.
            return bare.stream()
                    .filter(word -> word.length() > 2)
                    .flatMap(word -> Stream.ofNullable(listed(word)))
                    .filter(part -> part.isAddress() || part == LinkRole.PHONE || part == LinkRole.EMAIL)
                    .max(Comparator.comparing(part -> part != LinkRole.STREET))
                    .orElse(null);
        }
        return role;
    }

    /** Whether the column tells of the row, as its key or its time of creation does, and not of the entity. */
    boolean isBookkeeping(String header) {
        String concept = concept(header);
        return (concept != null && BOOKKEEPING.contains(concept))
                || !Collections.disjoint(Words.all(header), BOOKKEEPING_WORDS);
    }

    /** The name of what the ontology takes the header to mean. */
    @Nullable
    String concept(String header) {
        List<String> words = Words.of(header);
        Meaning meaning = words.isEmpty() ? null : ontology.recognize(words);
        return meaning == null || meaning.certainty() < CERTAIN
                ? null
                : meaning.concept().name();
    }

    private @Nullable LinkRole listed(String header) {
        String letters = Folding.letters(header);
        String concept = concept(header);
        return Stream.of(LinkRole.values())
                .filter(role -> WordLists.prior(role).headers().contains(letters))
                .findFirst()
                .or(() -> Stream.of(LinkRole.values())
                        .filter(role -> concept != null
                                && WordLists.prior(role).concepts().contains(concept))
                        .findFirst())
                .orElse(null);
    }
}
