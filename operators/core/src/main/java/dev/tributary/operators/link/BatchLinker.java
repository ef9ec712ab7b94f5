package dev.tributary.operators.link;

import static java.util.stream.Collectors.groupingBy;

import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;

/** Links rows in memory, by the same steps as the job: blocks, candidates, components, and each one's resolution. */
public final class BatchLinker {
    private BatchLinker() {}

    /** A decision about a row that is not among the rows is ignored. */
    public static Resolution link(
            LinkModel model, List<LinkRow> rows, Collection<RowPair> together, Collection<RowPair> apart) {
        Linker linker = new Linker(model);
        Map<RowId, Features> features = new LinkedHashMap<>();
        rows.forEach(row -> features.put(row.id(), linker.features(row)));
        Set<RowPair> candidates = candidates(linker, features.values());
        Predicate<RowPair> held = pair -> features.containsKey(pair.first()) && features.containsKey(pair.second());

        UnionFind<RowId> components = new UnionFind<>(features.keySet());
        Stream.concat(candidates.stream(), together.stream().filter(held))
                .forEach(pair -> components.union(pair.first(), pair.second()));
        Function<Collection<RowPair>, Map<RowId, List<RowPair>>> byComponent = pairs -> pairs.stream()
                .filter(held)
                .filter(pair -> components.inSameSet(pair.first(), pair.second()))
                .collect(groupingBy(pair -> components.find(pair.first())));
        Map<RowId, List<RowPair>> edges = byComponent.apply(candidates);
        Map<RowId, List<RowPair>> joined = byComponent.apply(together);
        Map<RowId, List<RowPair>> parted = byComponent.apply(apart);

        List<List<RowId>> entities = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        features.values().stream()
                .collect(groupingBy(row -> components.find(row.id())))
                .forEach((root, members) -> {
                    Resolution resolution = linker.resolve(
                            members,
                            edges.getOrDefault(root, List.of()),
                            joined.getOrDefault(root, List.of()),
                            parted.getOrDefault(root, List.of()));
                    entities.addAll(resolution.entities());
                    links.addAll(resolution.links());
                });
        entities.sort(Comparator.comparing(members -> members.get(0)));
        links.sort(Link.ORDER);
        return new Resolution(entities, links);
    }

    private static Set<RowPair> candidates(Linker linker, Collection<Features> rows) {
        Map<String, List<Features>> blocks = new HashMap<>();
        for (Features row : rows) {
            for (String key : linker.blocks(row)) {
                blocks.computeIfAbsent(key, any -> new ArrayList<>(2)).add(row);
            }
        }
        Set<RowPair> candidates = new HashSet<>();
        for (List<Features> block : blocks.values()) {
            for (int i = 1; block.size() <= linker.blockLimit() && i < block.size(); i++) {
                for (int j = 0; j < i; j++) {
                    RowPair pair = RowPair.of(block.get(i).id(), block.get(j).id());
                    if (!candidates.contains(pair) && linker.candidate(block.get(i), block.get(j))) {
                        candidates.add(pair);
                    }
                }
            }
        }
        return candidates;
    }
}
