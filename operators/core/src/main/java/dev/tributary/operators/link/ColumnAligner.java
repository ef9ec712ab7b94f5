package dev.tributary.operators.link;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tributary.state.link.LinkRole;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Makes one column of those that hold the same thing in different sources, by their headers and their values. */
final class ColumnAligner {
    private static final double ONE_WORD = 1.3;

    private record Match(int first, int second, double likeness) {}

    private ColumnAligner() {}

    static List<SampledColumn> align(List<SampledColumn> columns, Headers headers) {
        List<Map<String, Double>> terms =
                columns.stream().map(ColumnAligner::terms).toList();
        double[] words = columns.stream().mapToDouble(SampledColumn::words).toArray();
        List<Match> matches = new ArrayList<>();
        for (int second = 0; second < columns.size(); second++) {
            for (int first = 0; first < second; first++) {
                if (canJoin(columns.get(first), columns.get(second))) {
                    // A full name shares its words with a column of given names, but is not that column.
                    boolean partOfOther = Math.min(words[first], words[second]) < ONE_WORD
                            && Math.max(words[first], words[second]) >= LinkParameters.ROLES.textWords()
                            && columns.get(first).share(Folding::hasDigit) < LinkParameters.ROLES.most();
                    double likeness = partOfOther ? 0 : overlap(terms.get(first), terms.get(second));
                    matches.add(new Match(
                            first, second, likeness + byHeader(columns.get(first), columns.get(second), headers)));
                }
            }
        }
        matches.removeIf(match -> match.likeness() < LinkParameters.ROLES.alike());
        matches.sort(Comparator.comparingDouble(Match::likeness).reversed());

        List<SampledColumn> joined = new ArrayList<>(columns);
        int[] home = IntStream.range(0, columns.size()).toArray();
        for (Match match : matches) {
            int kept = Math.min(home[match.first()], home[match.second()]);
            int gone = Math.max(home[match.first()], home[match.second()]);
            if (kept != gone && canJoin(joined.get(kept), joined.get(gone))) {
                joined.set(kept, joined.get(kept).with(joined.get(gone)));
                Arrays.setAll(home, column -> home[column] == gone ? kept : home[column]);
            }
        }
        return IntStream.range(0, home.length)
                .filter(column -> home[column] == column)
                .mapToObj(joined::get)
                .toList();
    }

    private static boolean canJoin(SampledColumn a, SampledColumn b) {
        return !a.sources().isEmpty()
                && !b.sources().isEmpty()
                && Collections.disjoint(a.sources(), b.sources())
                && a.column().hashed() == b.column().hashed();
    }

    private static double byHeader(SampledColumn a, SampledColumn b, Headers headers) {
        double enough = LinkParameters.ROLES.alike();
        String first = a.column().name();
        String second = b.column().name();
        if (Folding.letters(first).equals(Folding.letters(second))) {
            // A header such as col3 tells only a position.
            return a.named() == null && Folding.hasDigit(first) ? enough / 2 : 1;
        }
        String concept = headers.concept(first);
        if (concept != null && concept.equals(headers.concept(second))) {
            return 2 * enough;
        }
        if (a.named() == null || b.named() == null || a.named() == LinkRole.NAME || b.named() == LinkRole.NAME) {
            return 0;
        }
        if (a.named() != b.named()) {
            return a.named().isAddress() && b.named().isAddress() ? 0 : -1;
        }
        return a.named() == LinkRole.PLACE || a.named() == LinkRole.IDENTIFIER ? enough / 2 : enough;
    }

    /** The Bhattacharyya coefficient: 1 for the same shares, and 0 if no term is in both. */
    private static double overlap(Map<String, Double> a, Map<String, Double> b) {
        return a.entrySet().stream()
                .mapToDouble(term -> Math.sqrt(term.getValue() * b.getOrDefault(term.getKey(), 0.0)))
                .sum();
    }

    /** Each word's share of the column. A date is one word however it is written, and a value's form is another. */
    private static Map<String, Double> terms(SampledColumn column) {
        if (ValueForms.areSexes(column)) {
            return Map.of(" sex", 1.0);
        }
        boolean dates = ValueForms.areDates(column);
        Multiset<String> words = HashMultiset.create();
        Multiset<String> forms = HashMultiset.create();
        column.held().forEach(value -> {
            String spaced = dates ? LinkDates.normalize(value) : Folding.spaced(value);
            boolean number = spaced.chars().noneMatch(Character::isLetter);
            Collection<String> own = number ? List.of(Folding.letters(spaced)) : WeightedWords.split(spaced);
            words.addAll(own);
            forms.add(
                    dates
                            ? " date"
                            : number ? " digits " + Folding.letters(spaced).length() : " words " + own.size());
        });
        double form = LinkParameters.ROLES.alike() * (dates ? 1 : 0.7);
        Map<String, Double> shares = new TreeMap<>();
        words.forEachEntry((word, count) -> shares.put(word, (1 - form) * count / words.size()));
        forms.forEachEntry((shape, count) -> shares.put(shape, form * count / forms.size()));
        return shares;
    }
}
