package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.link.BlockRule;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.row.RowId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whole blocks, drawn by the hashes of their keys, so that the two rows of a match are drawn together. */
final class BlockSample {
    /** Receives two positions in {@link #rows}, and how many of the pairs in a sample of that rate the pair stands for. */
    interface PairVisitor {
        void visit(int first, int second, double weight);
    }

    /** In the order of their ids. */
    final List<Features> rows;

    /** The share of the blocks that were drawn. */
    final double rate;

    private final Blocker blocker;
    private final List<List<Features>> blocks;

    /** @param count how many rows there are */
    BlockSample(List<BlockRule> rules, List<LinkField> fields, Iterable<Features> all, long count) {
        LinkParameters.Fitting fitting = LinkParameters.FITTING;
        blocker = new Blocker(fields, rules);
        rate = count <= fitting.sample()
                ? 1
                : Math.min(1, fitting.blockedRows() / ((double) count * Math.max(1, rules.size())));
        int limit = LinkParameters.BLOCKING.limit();
        Map<Long, List<Features>> drawn = new HashMap<>();
        for (Features row : all) {
            for (long key : blocker.keys(row)) {
                if (rate == 1 || (Folding.mix(key) >>> 11) < rate * (1L << 53)) {
                    List<Features> block = drawn.computeIfAbsent(key, any -> new ArrayList<>(2));
                    if (block.size() <= limit) {
                        block.add(row);
                    }
                }
            }
        }
        blocks = drawn.values().stream()
                .filter(block -> block.size() > 1 && block.size() <= limit)
                .toList();
        rows = blocks.stream()
                .flatMap(List::stream)
                .distinct()
                .sorted(Comparator.comparing(Features::id))
                .toList();
    }

    /** Visits each pair that shares a block once, in an order that depends only on the rows' ids. */
    void forEachPair(PairVisitor visitor) {
        Map<RowId, Integer> positions = new HashMap<>();
        List<List<int[]>> blocksOfRow = new ArrayList<>();
        for (Features row : rows) {
            positions.put(row.id(), positions.size());
            blocksOfRow.add(new ArrayList<>());
        }
        for (List<Features> block : blocks) {
            int[] members = block.stream()
                    .mapToInt(row -> requireNonNull(positions.get(row.id())))
                    .toArray();
            Arrays.stream(members).forEach(member -> blocksOfRow.get(member).add(members));
        }
        List<long[]> keys =
                rate == 1 ? List.of() : rows.stream().map(blocker::keys).toList();
        BitSet partners = new BitSet();
        for (int first = 0; first < rows.size(); first++) {
            partners.clear();
            blocksOfRow.get(first).forEach(members -> Arrays.stream(members).forEach(partners::set));
            for (int second = partners.nextSetBit(first + 1); second >= 0; second = partners.nextSetBit(second + 1)) {
                visitor.visit(first, second, rate == 1 ? 1 : weight(keys.get(first), keys.get(second)));
            }
        }
    }

    /** A pair that shares more blocks is drawn more often, and so counts less, as Horvitz and Thompson have it. */
    private double weight(long[] first, long[] second) {
        long shared = Arrays.stream(first)
                .filter(key -> Arrays.binarySearch(second, key) >= 0)
                .count();
        return rate / (1 - StrictMath.pow(1 - rate, (double) shared));
    }
}
