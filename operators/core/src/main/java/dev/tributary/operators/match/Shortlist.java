package dev.tributary.operators.match;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Doubles;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.profile.Distribution;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.SearchLimits;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Picks the warehouse columns that are worth a full comparison with a source column. In a narrow table that is all of
 * them. In a wide one it is those nearest by a cheap summary of name and values, so that the work grows with the
 * width and not with its square.
 */
final class Shortlist {
    private static final SearchLimits LIMITS = MatchParameters.DEFAULT.limits();

    private final List<MergedColumn> slots;
    private final ListMultimap<String, Integer> byWord = ArrayListMultimap.create();
    private final Ontology ontology;
    private final List<Summary> summaries;
    private final ListMultimap<String, Integer> byLabel = ArrayListMultimap.create();

    /**
     * A column in a few machine words.
     *
     * @param letters a hashed set of its name's consonants, pairs of them, and words' initials
     * @param values a hashed set of some of its values, unless they are numbers
     * @param quartiles on a logarithmic scale, if they are
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Summary(long[] letters, long[] values, double[] quartiles) {
        static Summary of(ProfiledColumn column) {
            long[] letters = new long[4];
            Name name = column.names().get(column.names().size() - 1);
            String previous = "^";
            for (String word : name.words()) {
                add(letters, "^" + word.charAt(0));
                add(letters, word.substring(0, Math.min(3, word.length())));
                for (char letter : Spelling.skeleton(word).toCharArray()) {
                    add(letters, previous + letter);
                    previous = String.valueOf(letter);
                    add(letters, previous);
                }
            }
            Distribution numbers = column.values().numbers();
            long[] values = new long[numbers.isEmpty() ? 16 : 0];
            if (numbers.isEmpty()) {
                column.values().forms().forEach(value -> add(values, value.toLowerCase(Locale.ROOT)));
                return new Summary(letters, values, new double[0]);
            }
            return new Summary(
                    letters,
                    values,
                    DoubleStream.of(0.25, 0.5, 0.75)
                            .map(share -> StrictMath.log1p(Math.abs(numbers.quantile(share))))
                            .toArray());
        }

        private static void add(long[] set, String member) {
            int bit = ((member.hashCode() * 0x9E3779B1) >>> 16) % (Long.SIZE * set.length);
            set[bit / Long.SIZE] |= 1L << bit;
        }

        double byName(Summary other) {
            return cosine(letters, other.letters);
        }

        double byValues(Summary other) {
            if (quartiles.length != other.quartiles.length) {
                return 0;
            }
            double gap = 0;
            for (int i = 0; i < quartiles.length; i++) {
                gap += Math.abs(quartiles[i] - other.quartiles[i]);
            }
            return quartiles.length == 0 ? cosine(values, other.values) : 1 / (1 + gap);
        }

        private static double cosine(long[] a, long[] b) {
            int both = 0;
            int left = 0;
            int right = 0;
            for (int i = 0; i < a.length; i++) {
                both += Long.bitCount(a[i] & b[i]);
                left += Long.bitCount(a[i]);
                right += Long.bitCount(b[i]);
            }
            return both == 0 ? 0 : both / Math.sqrt((double) left * right);
        }
    }

    Shortlist(List<MergedColumn> slots, Ontology ontology) {
        this.slots = slots;
        this.ontology = ontology;
        List<MergedColumn> indexed = slots.size() <= LIMITS.narrowTable() ? List.of() : slots;
        summaries = indexed.stream().map(slot -> Summary.of(slot.firstMember())).toList();
        for (int i = 0; i < indexed.size(); i++) {
            for (String label : indexed.get(i).labels()) {
                byLabel.put(label, i);
            }
            for (String word : words(indexed.get(i).firstMember())) {
                byWord.put(word, i);
            }
        }
    }

    /** Indexes of the slots, ascending. */
    Collection<Integer> of(ProfiledColumn column) {
        if (slots.size() <= LIMITS.narrowTable()) {
            return IntStream.range(0, slots.size()).boxed().toList();
        }
        Set<Integer> picked = new TreeSet<>();
        column.labels(ontology).forEach(label -> picked.addAll(byLabel.get(label)));
        if (picked.isEmpty()) {
            words(column).stream()
                    .map(byWord::get)
                    .filter(bearers -> bearers.size() <= LIMITS.rareWord())
                    .forEach(picked::addAll);
        }
        Summary own = Summary.of(column);
        double[] byName = new double[slots.size()];
        double[] byValues = new double[slots.size()];
        for (int i = 0; i < byName.length; i++) {
            double name = own.byName(summaries.get(i));
            double values = own.byValues(summaries.get(i));
            byName[i] = name + LIMITS.valuesInNameRank() * values;
            byValues[i] = values + LIMITS.nameInValuesRank() * name;
        }
        boolean namesake = byLabel.containsKey(column.name().key());
        pickBest(byName, namesake ? LIMITS.besideSameName() : LIMITS.byName(), picked);
        pickBest(byValues, namesake ? 0 : LIMITS.byValues(), picked);
        return picked;
    }

    private static List<String> words(ProfiledColumn column) {
        return column.name().phrases().stream()
                .map(phrase -> phrase.concept() == null
                        ? Words.singular(phrase.letters())
                        : phrase.concept().name())
                .toList();
    }

    private static void pickBest(double[] scores, int count, Set<Integer> picked) {
        for (int round = 0; round < count; round++) {
            int best = Doubles.indexOf(scores, Doubles.max(scores));
            picked.add(best);
            scores[best] = -1;
        }
    }
}
