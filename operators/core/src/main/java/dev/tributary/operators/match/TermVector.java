package dev.tributary.operators.match;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The senses of a text's words with their weights, scaled to a length of 1. */
record TermVector(Map<String, Double> weights) {
    /** A word that is repeated counts by the square root of its repeats. */
    static TermVector of(Stream<Term> terms) {
        Map<String, Double> squares = new TreeMap<>();
        terms.forEach(term -> squares.merge(term.sense(), term.weight() * term.weight(), Double::sum));
        double sum = squares.values().stream().mapToDouble(Double::doubleValue).sum();
        squares.replaceAll((sense, square) -> Math.sqrt(square / sum));
        return new TermVector(ImmutableMap.copyOf(squares));
    }

    double cosine(TermVector other) {
        double sum = 0;
        for (Map.Entry<String, Double> own : weights.entrySet()) {
            sum += own.getValue() * other.weights.getOrDefault(own.getKey(), 0.0);
        }
        return Math.min(1, sum);
    }
}
