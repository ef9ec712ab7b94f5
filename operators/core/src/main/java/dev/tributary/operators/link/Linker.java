package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.tributary.operators.ontology.Words;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import org.jspecify.annotations.Nullable;

/** Applies a model. Its answers depend on nothing but the model and its arguments. */
public final class Linker {
    static final Comparator<RowId> ORDER = Comparator.comparing(RowId::source).thenComparing(RowId::key);

    private final LinkModel model;

    public Linker(LinkModel model) {
        this.model = model;
    }

    public Features features(LinkRow row) {
        List<@Nullable String> values = new ArrayList<>();
        for (LinkColumn column : model.columns()) {
            String value = row.value(column.slot());
            values.add(value == null || value.isBlank() ? null : Words.letters(value));
        }
        return new Features(row.id(), values);
    }

    public Features restore(RowId id, List<@Nullable String> values) {
        return new Features(id, values);
    }

    public List<String> blocks(Features row) {
        List<String> held =
                row.values().stream().filter(Objects::nonNull).limit(8).toList();
        return IntStream.range(1, held.size())
                .mapToObj(i -> Integer.toHexString(held.subList(i - 1, i + 1).hashCode()))
                .distinct()
                .toList();
    }

    public int blockLimit() {
        return 50;
    }

    public boolean candidate(Features a, Features b) {
        return compare(a, b).score() >= 0.5;
    }

    public Link compare(Features a, Features b) {
        Map<String, Double> shares = new LinkedHashMap<>();
        for (int i = 0; i < a.values().size(); i++) {
            String value = a.values().get(i);
            if (value != null && b.values().get(i) != null) {
                shares.put(
                        model.columns().get(i).name(), value.equals(b.values().get(i)) ? 7.0 : -7.0);
            }
        }
        double weight = shares.values().stream().mapToDouble(bits -> bits).sum();
        double score = 1 / (1 + Math.pow(2, 13 - weight));
        return new Link(
                RowPair.of(a.id(), b.id()),
                score >= 0.9 ? Grade.LINKED : Grade.POSSIBLE,
                score,
                weight,
                shares,
                "Most columns agree.");
    }

    public Resolution resolve(
            List<Features> rows,
            Collection<RowPair> candidates,
            Collection<RowPair> together,
            Collection<RowPair> apart) {
        Map<RowId, Features> byId = new TreeMap<>(ORDER);
        rows.forEach(row -> byId.put(row.id(), row));
        UnionFind<RowId> sets = new UnionFind<>(byId.keySet());
        Predicate<RowPair> held = pair -> byId.containsKey(pair.first()) && byId.containsKey(pair.second());
        List<Link> links = new ArrayList<>();
        Stream.concat(together.stream(), candidates.stream())
                .distinct()
                .filter(held)
                .sorted(Comparator.comparing((RowPair pair) -> !together.contains(pair))
                        .thenComparing(RowPair::first, ORDER)
                        .thenComparing(RowPair::second, ORDER))
                .forEach(pair -> {
                    Set<RowId> ends = new HashSet<>(List.of(sets.find(pair.first()), sets.find(pair.second())));
                    if (ends.size() == 1
                            || apart.stream()
                                    .filter(held)
                                    .anyMatch(parted -> ends.equals(new HashSet<>(
                                            List.of(sets.find(parted.first()), sets.find(parted.second())))))) {
                        return;
                    }
                    Link link =
                            compare(requireNonNull(byId.get(pair.first())), requireNonNull(byId.get(pair.second())));
                    if (together.contains(pair) || link.grade() == Grade.LINKED) {
                        sets.union(pair.first(), pair.second());
                        link = new Link(pair, Grade.LINKED, link.score(), link.weight(), link.shares(), link.why());
                    }
                    links.add(link);
                });
        links.removeIf(link -> link.grade() == Grade.POSSIBLE
                && sets.inSameSet(link.pair().first(), link.pair().second()));
        return new Resolution(
                List.copyOf(byId.keySet().stream()
                        .collect(groupingBy(sets::find, LinkedHashMap::new, Collectors.toList()))
                        .values()),
                links);
    }
}
