package dev.tributary.operators.link;

import com.google.common.base.Splitter;
import dev.tributary.state.link.TermFrequencies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The distinct words of a text, the rarest first, each weighted by its rarity. */
final class WeightedWords {
    private static final int SHORTEST_MISSPELT = 4;
    private static final Splitter NUMBER_EDGES =
            Splitter.on(Pattern.compile("(?<=\\d)(?=[^\\d.])|(?<=[^\\d.])(?=\\d)"));

    private final String letters;
    private final String[] words;
    private final double[] weights;
    private final double norm;

    WeightedWords(String spaced, TermFrequencies frequencies) {
        record Word(String text, int hash, double frequency) {}
        List<Word> sorted = new ArrayList<>();
        for (String word : split(spaced)) {
            int hash = Folding.hash(word);
            sorted.add(new Word(word, hash, frequencies.of(hash)));
        }
        sorted.sort(Comparator.comparingDouble(Word::frequency).thenComparingInt(Word::hash));
        letters = spaced.replace(" ", "");
        words = new String[sorted.size()];
        weights = new double[words.length];
        double squares = 0;
        for (int i = 0; i < words.length; i++) {
            words[i] = sorted.get(i).text();
            weights[i] = StrictMath.log(1 + 1 / sorted.get(i).frequency());
            squares += weights[i] * weights[i];
        }
        norm = Math.sqrt(squares);
    }

    /** A number is a word of its own, so that X200 equals X-200. In a script without spaces, each two neighbouring characters count as a word. */
    static Set<String> split(String spaced) {
        Set<String> words = new LinkedHashSet<>();
        for (String word : Folding.words(spaced)) {
            if (Folding.isSyllabic(word) && word.length() > 2) {
                IntStream.range(1, word.length()).forEach(end -> words.add(word.substring(end - 1, end + 1)));
            } else if (Folding.hasDigit(word)) {
                NUMBER_EDGES.split(word).forEach(words::add);
            } else {
                words.add(word);
            }
        }
        return words;
    }

    @Nullable
    String rarest(int rank) {
        return rank < words.length ? words[rank] : null;
    }

    /** The level of two texts that are not equal. The caller puts them in a fixed order. */
    Level compare(WeightedWords other) {
        if (letters.equals(other.letters)) {
            return Level.VARIANT;
        }
        boolean[] taken = new boolean[other.words.length];
        boolean ownNumber = false;
        double shared = 0;
        for (int i = 0; i < words.length; i++) {
            int partner = other.partner(words[i], taken);
            if (partner >= 0) {
                taken[partner] = true;
                shared += weights[i]
                        * other.weights[partner]
                        * (words[i].equals(other.words[partner]) ? 1 : LinkParameters.LIKENESS.nearWord());
            } else {
                ownNumber |= Folding.hasDigit(words[i]) && !other.letters.contains(words[i]);
            }
        }
        double cosine = shared / (norm * other.norm);
        int level = Level.VARIANT.index();
        for (double least : LinkParameters.LIKENESS.cosines()) {
            level += cosine < least ? 1 : 0;
        }
        if (ownNumber && other.hasNumberBeyond(this, taken)) {
            // Part 1 and part 2, two models of one maker, or two houses in one street.
            return Level.at(Math.min(level + 1, Level.DIFFERENT.index())).worse(Level.PARTIAL);
        }
        return letters.length() > SHORTEST_MISSPELT && Spellings.within(letters, other.letters, 2)
                ? Level.at(level).better(Spellings.within(letters, other.letters, 1) ? Level.SLIP : Level.CLOSE)
                : Level.at(level);
    }

    private boolean hasNumberBeyond(WeightedWords other, boolean[] taken) {
        return IntStream.range(0, words.length)
                .anyMatch(i -> !taken[i] && Folding.hasDigit(words[i]) && !other.letters.contains(words[i]));
    }

    private int partner(String word, boolean[] taken) {
        int near = -1;
        for (int i = 0; i < words.length; i++) {
            if (!taken[i] && words[i].equals(word)) {
                return i;
            }
            if (near < 0 && !taken[i] && resemble(word, words[i])) {
                near = i;
            }
        }
        return near;
    }

    private static boolean resemble(String a, String b) {
        String shorter = a.length() <= b.length() ? a : b;
        String longer = a.length() <= b.length() ? b : a;
        boolean sameStart = a.charAt(0) == b.charAt(0);
        boolean sameEnd = a.charAt(a.length() - 1) == b.charAt(b.length() - 1);
        if ((!sameStart && !sameEnd) || Folding.hasDigit(a) || Folding.hasDigit(b)) {
            return false;
        }
        boolean abbreviated = longer.startsWith(shorter) || (sameStart && sameEnd && shorter.length() == 2);
        return abbreviated || (longer.length() >= SHORTEST_MISSPELT && Spellings.within(a, b, 1));
    }
}
