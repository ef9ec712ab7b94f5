package dev.tributary.operators.link;

import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The rows with the least hashes, which are the same in whatever order they come.
 *
 * @param rows in the order of their hashes
 * @param counts by source, how many rows it has in all
 */
record RowSample(List<LinkRow> rows, SortedMap<String, Long> counts) {
    private record Drawn(long hash, LinkRow row) {}

    private static final Comparator<Drawn> ORDER = Comparator.comparingLong(Drawn::hash)
            .thenComparing(drawn -> drawn.row().id());

    static RowSample draw(Iterable<LinkRow> rows) {
        SortedMap<String, Long> counts = new TreeMap<>();
        TreeSet<Drawn> overall = new TreeSet<>(ORDER);
        Map<String, TreeSet<Drawn>> bySource = new HashMap<>();
        for (LinkRow row : rows) {
            RowId id = row.id();
            counts.merge(id.source(), 1L, Long::sum);
            Drawn drawn = new Drawn(Folding.mix(((long) id.source().hashCode() << 32) + Folding.hash(id.key())), row);
            keep(overall, drawn, LinkParameters.FITTING.sample());
            keep(
                    bySource.computeIfAbsent(id.source(), any -> new TreeSet<>(ORDER)),
                    drawn,
                    LinkParameters.FITTING.sampleOfSource());
        }
        bySource.values().forEach(overall::addAll);
        return new RowSample(overall.stream().map(Drawn::row).toList(), counts);
    }

    long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    boolean isWhole() {
        return rows.size() == total();
    }

    private static void keep(TreeSet<Drawn> least, Drawn drawn, int most) {
        if (least.size() < most) {
            least.add(drawn);
        } else if (ORDER.compare(drawn, least.last()) < 0 && least.add(drawn)) {
            least.pollLast();
        }
    }
}
