package dev.tributary.operators.link;

import dev.tributary.state.link.BlockRule;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the rules for blocks: of those that keep blocks small at the table's size, the few that together cover the
 * most matches. Imagined matches with spoilt fields stand beside the found ones, so that clean rows lead to rules that
 * will also find dirty ones.
 */
final class BlockPlanner {
    private static final LinkParameters.Blocking BLOCKING = LinkParameters.BLOCKING;
    private static final int MEASURED_ROWS = 6000;
    private static final int IMAGINED = 2000;
    private static final int MOST_MATCHES = 10_000;

    /** @param terms a bit for each of its terms */
    private record Option(long terms, double cost) {
        boolean covers(long equal) {
            return (equal & terms) == terms;
        }
    }

    private final List<LinkField> fields;
    private final List<BlockRule.Term> terms = new ArrayList<>();
    private final List<long[]> hashes;
    private final List<Option> options = new ArrayList<>();
    private final long rows;
    private final double affordable;

    /** @param sample in an order that has nothing to do with the values */
    BlockPlanner(List<LinkField> fields, List<Features> sample, long rows) {
        this.fields = fields;
        this.rows = rows;
        affordable = Math.max(
                BLOCKING.leastCost(), Math.min(BLOCKING.mostCost(), BLOCKING.comparisons() / Math.max(1, rows)));
        for (int field = 0; field < Math.min(fields.size(), BLOCKING.fields()); field++) {
            addTerms(field);
        }
        hashes = sample.stream()
                .limit(MEASURED_ROWS)
                .map(row -> Blocker.hashes(fields, terms, row))
                .toList();
        findOptions();
    }

    /** @param matches pairs that are taken to be one entity */
    List<BlockRule> plan(int most, List<List<Features>> matches) {
        Map<Long, Double> open = imagine(Math.max(1, BLOCKING.imagined() * Math.min(matches.size(), MOST_MATCHES)));
        int step = 1 + matches.size() / MOST_MATCHES;
        for (int i = 0; i < matches.size(); i += step) {
            open.merge(equalTerms(matches.get(i).get(0), matches.get(i).get(1)), 1.0, Double::sum);
        }
        List<BlockRule> rules = new ArrayList<>();
        List<Option> left = new ArrayList<>(options);
        while (rules.size() < most) {
            Option best = best(left, open);
            if (best == null) {
                break;
            }
            left.removeIf(option -> best.covers(option.terms()));
            // A match that is covered still counts a little, since it stands for worse ones that were not seen.
            open.replaceAll((equal, weight) -> best.covers(equal) ? weight * BLOCKING.imagined() : weight);
            rules.add(new BlockRule(
                    Arrays.stream(positions(best.terms())).mapToObj(terms::get).toList()));
        }
        return rules;
    }

    private @Nullable Option best(List<Option> left, Map<Long, Double> open) {
        long[] patterns = open.keySet().stream().mapToLong(Long::longValue).toArray();
        double[] weights =
                open.values().stream().mapToDouble(Double::doubleValue).toArray();
        Option best = null;
        double highest = 0;
        for (Option option : left) {
            double covered = 0;
            for (int i = 0; i < patterns.length; i++) {
                covered += option.covers(patterns[i]) ? weights[i] : 0;
            }
            double worth = covered / (2 + option.cost() / affordable);
            if (worth > highest) {
                highest = worth;
                best = option;
            }
        }
        return best;
    }

    private void addTerms(int position) {
        LinkField field = fields.get(position);
        List<BlockRule.Term> own = new ArrayList<>(List.of(new BlockRule.Term(position, BlockRule.Piece.WHOLE, 0)));
        if (!field.hashed() && field.role().isDate()) {
            own.add(new BlockRule.Term(position, BlockRule.Piece.YEAR, 0));
            own.add(new BlockRule.Term(position, BlockRule.Piece.DAY_AND_MONTH, 0));
        } else if (!field.hashed() && field.role().isText()) {
            int words = field.role() == LinkRole.NAME ? BLOCKING.words() : 2;
            IntStream.range(0, words)
                    .forEach(rank -> own.add(new BlockRule.Term(position, BlockRule.Piece.WORD, rank)));
        } else if (!field.hashed() && field.role().isPersonName()) {
            own.add(new BlockRule.Term(position, BlockRule.Piece.START, 0));
        }
        terms.addAll(own);
    }

    /** A rule gets another term, up to three, only while its blocks are too large. */
    private void findOptions() {
        Set<Long> costly = Set.of(0L);
        for (int size = 1; size <= 3; size++) {
            Set<Long> smaller = costly;
            costly = new TreeSet<>();
            for (long base : smaller) {
                for (int term = Long.SIZE - Long.numberOfLeadingZeros(base); term < terms.size(); term++) {
                    long rule = base | (1L << term);
                    if (Arrays.stream(positions(rule)).allMatch(part -> smaller.contains(rule & ~(1L << part)))
                            && !repeatsField(base, terms.get(term))) {
                        double cost = cost(positions(rule));
                        if (cost <= affordable) {
                            options.add(new Option(rule, cost));
                        }
                        if (cost > affordable / 2) {
                            costly.add(rule);
                        }
                    }
                }
            }
        }
    }

    private boolean repeatsField(long rule, BlockRule.Term added) {
        return Arrays.stream(positions(rule))
                .mapToObj(terms::get)
                .anyMatch(term -> term.field() == added.field() && term.piece() != BlockRule.Piece.WORD);
    }

    /** How many other rows of the table a row meets in its block, on average. A block beyond the limit counts as full. */
    private double cost(int[] rule) {
        long[] keys = hashes.stream()
                .mapToLong(row -> Blocker.key(rule, row))
                .filter(key -> key != Blocker.NONE)
                .sorted()
                .toArray();
        double scale = (double) rows / Math.max(1, hashes.size());
        double met = 0;
        for (int start = 0, end = 0; start < keys.length; start = end) {
            while (end < keys.length && keys[end] == keys[start]) {
                end++;
            }
            int others = end - start - 1;
            met += (others + 1)
                    * (others > 2 ? Math.min(others * scale, Math.max(3 * scale, BLOCKING.limit())) : others * scale);
        }
        return met / Math.max(1, keys.length);
    }

    /** By the terms in which they are equal, the weight of the imagined matches. */
    private Map<Long, Double> imagine(double weight) {
        Map<Long, Double> patterns = new TreeMap<>();
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < IMAGINED; i++) {
            double damage = 2 * BLOCKING.damage() * random.nextDouble();
            boolean moved = random.nextDouble() < BLOCKING.damage();
            boolean spoilt = false;
            long equal = 0;
            for (int position = 0; position < terms.size(); position++) {
                BlockRule.Term term = terms.get(position);
                LinkRole role = fields.get(term.field()).role();
                if (term.piece() == BlockRule.Piece.WHOLE) {
                    spoilt = random.nextDouble()
                            < damage + (role.isText() || role.isUnique() ? BLOCKING.damage() / 2 : 0);
                }
                boolean held = hashes.isEmpty() || hashes.get(i % hashes.size())[position] != Blocker.NONE;
                boolean survives = !spoilt || (term.piece() != BlockRule.Piece.WHOLE && random.nextBoolean());
                equal |= held && survives && !(moved && role.isAddress()) ? 1L << position : 0;
            }
            patterns.merge(equal, weight / IMAGINED, Double::sum);
        }
        return patterns;
    }

    private long equalTerms(Features a, Features b) {
        long[] first = Blocker.hashes(fields, terms, a);
        long[] second = Blocker.hashes(fields, terms, b);
        long equal = 0;
        for (int term = 0; term < first.length; term++) {
            equal |= first[term] != Blocker.NONE && first[term] == second[term] ? 1L << term : 0;
        }
        return equal;
    }

    private static int[] positions(long bits) {
        return BitSet.valueOf(new long[] {bits}).stream().toArray();
    }
}
