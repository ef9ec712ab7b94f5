package dev.tributary.operators.match;

import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.TermScores;
import dev.tributary.state.mapping.Concept;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * One word of a name or a description.
 *
 * @param word in the singular
 * @param concepts those that list the word, alone or together with others of the same name
 * @param weight how much it tells, which is more the fewer columns have it
 */
record Term(String word, List<Concept> concepts, double weight) {
    private static final TermScores TERMS = MatchParameters.DEFAULT.terms();

    Term times(double factor) {
        return new Term(word, concepts, weight * factor);
    }

    /** Equal for the words of one concept. */
    String sense() {
        return concepts.isEmpty() ? word : concepts.get(0).name();
    }

    /** Whether it stands for the concept, or for a kind of it. */
    boolean isA(String concept) {
        return concepts.stream()
                .anyMatch(own -> own.name().equals(concept) || own.broader().contains(concept));
    }

    double likeness(Term other) {
        if (word.equals(other.word)) {
            return 1;
        }
        double best = word.charAt(0) == other.word.charAt(0) ? bySpelling(other) : 0;
        for (Concept own : concepts) {
            for (Concept theirs : other.concepts) {
                double closeness = Ontology.closeness(own, theirs);
                if (closeness >= Ontology.RELATED) {
                    best = Math.max(best, closeness >= 1 ? TERMS.sameSense() : TERMS.related() * closeness);
                }
            }
        }
        return best;
    }

    private double bySpelling(Term other) {
        if (Spelling.oneStem(word, other.word)) {
            return TERMS.sameSense();
        }
        return begins(other) || other.begins(this) ? TERMS.clipped() : 0;
    }

    /** A word that the ontology lists is complete: "count" is not short for "country". */
    private boolean begins(Term longer) {
        return concepts.isEmpty() && word.length() >= TERMS.shortestPart() && longer.word.startsWith(word);
    }

    /** Its likeness to the nearest of the terms. */
    double among(List<Term> terms) {
        double best = 0;
        for (Term term : terms) {
            best = Math.max(best, likeness(term));
        }
        return best;
    }

    /** How far the terms are found, as a share of their weight. */
    static double covered(List<Term> terms, ToDoubleFunction<Term> found) {
        double all = 0;
        double sum = 0;
        for (Term term : terms) {
            all += term.weight;
            sum += term.weight * found.applyAsDouble(term);
        }
        return sum == 0 ? 0 : sum / all;
    }

    /** The geometric mean of how far each side's terms are among the other's. */
    static double likeness(List<Term> left, List<Term> right) {
        return Math.sqrt(covered(left, term -> term.among(right)) * covered(right, term -> term.among(left)));
    }
}
