package dev.tributary.operators.match;

import dev.tributary.operators.ontology.Meaning;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.NameScores;
import dev.tributary.state.mapping.Concept.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares names by their letters, their words and their concepts. */
final class NameMatcher {
    private static final NameScores NAMES = MatchParameters.DEFAULT.names();

    /** Words that say what form a value has, and little about what it is. */
    static final Set<String> LIGHT = Set.of(
            "type",
            "kind",
            "label",
            "name",
            "code",
            "flag",
            "indicator",
            "status",
            "value",
            "result",
            "level",
            "number",
            "count",
            "text");

    private final Ontology ontology;
    private final boolean sameThings;

    /** {@code sameThings} says that the tables whose columns are compared are known to hold the same things. */
    NameMatcher(Ontology ontology, boolean sameThings) {
        this.ontology = ontology;
        this.sameThings = sameThings;
    }

    Ontology ontology() {
        return ontology;
    }

    /** The best likeness of any forms of the columns' names. */
    NameSimilarity compare(ProfiledColumn a, ProfiledColumn b) {
        NameSimilarity best = compare(a.name(), b.name());
        for (int i = 0; i < a.names().size(); i++) {
            for (int j = i == 0 ? 1 : 0; j < b.names().size(); j++) {
                // patient_id may be another table's id, but staff_id is customer_id only if staff are customers.
                boolean bothOwned = i > 0 && j > 0 && a.owned() && b.owned();
                if (!bothOwned || sameThings) {
                    NameSimilarity rest = compare(a.names().get(i), b.names().get(j));
                    String why = rest.score() < 1
                            ? rest.why()
                            : bothOwned
                                    ? "each is its table's "
                                            + String.join(" ", a.names().get(i).words())
                                    : "the same name but for a prefix";
                    best = best.or(new NameSimilarity(NAMES.withoutPrefix() * rest.score(), rest.whole(), why));
                }
            }
        }
        if (best.score() < NAMES.opposite()
                && a.values().flag()
                && b.values().flag()
                && new NameConflicts(ontology).opposite(a.name(), b.name()).isPresent()) {
            return new NameSimilarity(NAMES.opposite(), true, "they speak of the same fact");
        }
        // A comment does not overrule names that are known to differ.
        best = best.contrary() ? best : best.or(ColumnContext.likeness(a, b, this));
        return best.or(ColumnRoles.likeness(a, b, this, sameThings));
    }

    NameSimilarity compare(Name a, Name b) {
        if (a.positional() || b.positional()) {
            return a.key().equals(b.key())
                    ? new NameSimilarity(NAMES.positional(), true, "the same name, which is only a number")
                    : NameSimilarity.NONE;
        }
        if (a.key().equals(b.key())) {
            return new NameSimilarity(1, true, "the same name");
        }
        Meaning left = a.meaning(ontology);
        Meaning right = b.meaning(ontology);
        NameSimilarity best = NameSimilarity.NONE;
        if (left != null && right != null) {
            best = byConcept(left, right);
            boolean certain = Math.min(left.certainty(), right.certainty()) > NAMES.certainMeaning();
            if (!best.whole() && certain) {
                boolean contrary = best.score() == 0
                        && !Stream.of(left, right).allMatch(each -> each.has(Trait.GENERIC) && !each.has(Trait.OPEN));
                return best.or(new NameSimilarity(
                        Math.min(NAMES.otherConcept(), byWords(a, b).score()),
                        false,
                        contrary,
                        "names of different things"));
            }
        }
        // Between several words, as in score a and score b, one letter is no slip.
        double typo =
                Math.min(a.words().size(), b.words().size()) == 1 ? NAMES.typo() * Spelling.typo(a.key(), b.key()) : 0;
        return best.or(new NameSimilarity(typo, true, "nearly the same spelling"))
                .or(shortFor(a, b, right))
                .or(shortFor(b, a, left))
                .or(byWords(a, b))
                .or(holds(a, b))
                .or(holds(b, a));
    }

    /** A long name may hold a term among other words, and a short name be that term in any form. */
    private NameSimilarity holds(Name longer, Name other) {
        NameSimilarity best = NameSimilarity.NONE;
        for (Name.Phrase phrase : longer.phrases().size() > 1 ? longer.phrases() : List.<Name.Phrase>of()) {
            if (phrase.concept() != null && phrase.words().size() > 1) {
                double share = (double) phrase.words().size() / longer.words().size();
                double score = shortFor(other, longer, new Meaning(phrase.concept(), 1))
                        .score();
                best = best.or(new NameSimilarity(
                        score * Math.sqrt(share),
                        false,
                        "both speak of " + phrase.concept().name()));
            }
        }
        return best;
    }

    private static NameSimilarity byConcept(Meaning a, Meaning b) {
        double certainty = Math.min(a.certainty(), b.certainty());
        double closeness = Ontology.closeness(a.concept(), b.concept());
        if (closeness >= 1) {
            return new NameSimilarity(
                    NAMES.synonym() * certainty,
                    true,
                    "both mean " + a.concept().name());
        }
        return new NameSimilarity(
                NAMES.relatedConcept() * closeness * certainty,
                false,
                a.concept().name() + " is related to " + b.concept().name());
    }

    /** A name may shorten the other name, or any term for what the other name means. */
    private NameSimilarity shortFor(Name brief, Name full, @Nullable Meaning meaning) {
        String letters = brief.letters();
        double direct = Spelling.abbreviates(letters, full.words());
        if (direct == 0
                && full.spelled().size() > full.words().size()
                && brief.unit().isEmpty()) {
            direct = Spelling.abbreviates(String.join("", brief.spelled()), full.spelled());
        }
        NameSimilarity best = direct > 0
                ? new NameSimilarity(direct, true, brief.text() + " abbreviates " + full.text())
                : NameSimilarity.NONE;
        if (direct == 0 && !letters.isEmpty() && full.text().indexOf('(') > 0) {
            best = best.or(new NameSimilarity(
                    NAMES.beforeBrackets() * Spelling.abbreviates(letters, full.unbracketed()),
                    false,
                    brief.text() + " abbreviates the start of " + full.text()));
        }
        if (meaning != null) {
            for (List<String> term : ontology.terms(meaning.concept())) {
                double score = NAMES.synonym()
                        * Math.max(
                                Spelling.abbreviates(letters, term),
                                brief.words().size() == 1
                                        ? NAMES.typo() * Spelling.typo(letters, String.join("", term))
                                        : 0);
                if (score > best.score()) {
                    best = new NameSimilarity(
                            score,
                            true,
                            brief.text() + " and " + full.text() + " both stand for " + String.join(" ", term));
                }
            }
        }
        return best;
    }

    private static NameSimilarity byWords(Name a, Name b) {
        if (a.words().size() == 1 && b.words().size() == 1) {
            return NameSimilarity.NONE;
        }
        return align(single(a), single(b)).or(align(a.phrases(), b.phrases()));
    }

    private static List<Name.Phrase> single(Name name) {
        return name.words().stream()
                .map(word -> new Name.Phrase(List.of(word), word, null))
                .toList();
    }

    /** Dice's coefficient over the phrases, each paired with its most alike, the best pairs first. */
    private static NameSimilarity align(List<Name.Phrase> left, List<Name.Phrase> right) {
        record Link(int left, int right, double score) {}
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            for (int j = 0; j < right.size(); j++) {
                double score = alike(left.get(i), right.get(j));
                score = score == 0 ? relatedWords(left.get(i), right.get(j)) : score;
                if (score > 0) {
                    links.add(new Link(i, j, score));
                }
            }
        }
        links.sort(Comparator.comparingDouble(Link::score).reversed());
        BitSet leftUsed = new BitSet();
        BitSet rightUsed = new BitSet();
        boolean derived = false;
        double sum = 0;
        for (Link link : links) {
            if (!leftUsed.get(link.left()) && !rightUsed.get(link.right())) {
                leftUsed.set(link.left());
                rightUsed.set(link.right());
                derived |= alike(left.get(link.left()), right.get(link.right())) == 0;
                sum += link.score() * (weight(left.get(link.left())) + weight(right.get(link.right())));
            }
        }
        int paired = leftUsed.cardinality();
        double dice = sum == 0 ? 0 : sum / (weight(left) + weight(right));
        if (paired == left.size() && paired == right.size()) {
            return new NameSimilarity(
                    NAMES.synonym() * dice,
                    !derived,
                    derived ? "related words" : "the same words, differently written");
        }
        // A word left over on each side usually tells the two apart, as in start date and end date.
        boolean contained = paired == left.size() || paired == right.size();
        return new NameSimilarity(
                (contained ? NAMES.containedWords() : NAMES.sharedWords()) * dice, false, "words in common");
    }

    /** The score of two words of which one is a kind of the other. Such words never make two names the same. */
    private static double relatedWords(Name.Phrase a, Name.Phrase b) {
        return a.concept() != null
                        && b.concept() != null
                        && Ontology.closeness(a.concept(), b.concept()) >= Ontology.BROADER
                ? NAMES.broaderWord()
                : 0;
    }

    private static double weight(List<Name.Phrase> phrases) {
        return phrases.stream().mapToDouble(NameMatcher::weight).sum();
    }

    private static double weight(Name.Phrase phrase) {
        return LIGHT.contains(Words.singular(phrase.letters())) ? NAMES.lightWordWeight() : 1;
    }

    private static double alike(Name.Phrase a, Name.Phrase b) {
        if (a.letters().equals(b.letters())) {
            return 1;
        }
        if (a.concept() != null && b.concept() != null) {
            return a.concept().name().equals(b.concept().name()) ? NAMES.synonym() : 0;
        }
        if (!Spelling.startAlike(a.letters(), b.letters()) && !Spelling.startAlike(b.letters(), a.letters())) {
            return 0;
        }
        return Math.max(
                Spelling.alike(a.letters(), b.letters()),
                Math.max(Spelling.abbreviates(a.letters(), b.words()), Spelling.abbreviates(b.letters(), a.words())));
    }
}
