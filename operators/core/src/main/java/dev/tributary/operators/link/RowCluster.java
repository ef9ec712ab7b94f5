package dev.tributary.operators.link;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that have been joined so far. A merge makes a new one, so that what is known of the old ones stays true. */
final class RowCluster {
    /** Positions in the component. */
    final List<Integer> members;

    /** A few members with distinct values, which are compared in place of all. */
    final List<Integer> representatives;

    /** By source without duplicates, one member from it. */
    final Map<String, Integer> onlyRows;

    /** The rows that people have parted from a member. */
    final Set<Integer> parted;

    private RowCluster(
            List<Integer> members, List<Integer> representatives, Map<String, Integer> onlyRows, Set<Integer> parted) {
        this.members = members;
        this.representatives = representatives;
        this.onlyRows = onlyRows;
        this.parted = parted;
    }

    /** @param source the row's, if that holds no duplicates */
    static RowCluster of(int row, @Nullable String source) {
        Map<String, Integer> onlyRows = new TreeMap<>();
        if (source != null) {
            onlyRows.put(source, row);
        }
        return new RowCluster(new ArrayList<>(List.of(row)), List.of(row), onlyRows, new HashSet<>());
    }

    /** Takes over this cluster's collections, so neither may be used afterwards. */
    RowCluster absorb(RowCluster smaller, List<Features> rows) {
        members.addAll(smaller.members);
        smaller.onlyRows.forEach(onlyRows::putIfAbsent);
        parted.addAll(smaller.parted);
        List<Integer> kept = new ArrayList<>(representatives);
        for (int row : smaller.representatives) {
            Features added = rows.get(row);
            boolean fillsGap = IntStream.range(0, added.values().size())
                    .anyMatch(field -> added.value(field) != null
                            && kept.stream().allMatch(other -> rows.get(other).value(field) == null));
            boolean distinct =
                    kept.stream().noneMatch(other -> rows.get(other).values().equals(added.values()));
            if (fillsGap || (distinct && kept.size() < LinkParameters.GRADES.representatives())) {
                kept.add(row);
            }
        }
        return new RowCluster(members, kept, onlyRows, parted);
    }
}
