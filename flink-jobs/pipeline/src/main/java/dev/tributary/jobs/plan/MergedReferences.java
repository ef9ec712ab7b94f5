package dev.tributary.jobs.plan;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.tributary.operators.source.ForeignKey;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the sources' foreign keys into references between warehouse tables. Each key holds only for its own source table. */
final class MergedReferences {
    private MergedReferences() {}

    private record WarehouseColumn(String table, String name) {}

    /** A source table's key, by the source table and the warehouse column that it leads to. */
    private record Evidence(
            TableId target, WarehouseColumn key, @Nullable Map<String, String> within) {}

    static List<StarProposal.Reference> of(Catalog catalog, List<ForeignKey> keys) {
        Map<WarehouseColumn, Map<TableId, Evidence>> byColumn = new LinkedHashMap<>();
        for (ForeignKey key : keys) {
            if (!isLoaded(catalog, key)) {
                continue;
            }
            find(catalog, key.table(), key.column())
                    .ifPresent(from -> find(catalog, key.target(), key.key())
                            .ifPresent(to -> byColumn.computeIfAbsent(from, any -> new LinkedHashMap<>())
                                    .putIfAbsent(key.table(), new Evidence(key.target(), to, within(catalog, key)))));
        }
        return byColumn.entrySet().stream()
                .map(each -> merge(catalog, each.getKey(), each.getValue()))
                .toList();
    }

    /** A mask may have excluded one of a key's further columns. */
    private static boolean isLoaded(Catalog catalog, ForeignKey key) {
        return key.within().entrySet().stream()
                .allMatch(pair -> find(catalog, key.table(), pair.getKey()).isPresent()
                        && find(catalog, key.target(), pair.getValue()).isPresent());
    }

    /** What the reference's {@code within} must say, in warehouse columns; null if it needs none. */
    private static @Nullable Map<String, String> within(Catalog catalog, ForeignKey key) {
        Set<String> shared = Sets.intersection(captures(catalog, key.table()), captures(catalog, key.target()));
        Map<String, String> within = new LinkedHashMap<>();
        Maps.filterKeys(key.within(), column -> !shared.contains(column))
                .forEach((own, theirs) -> within.put(
                        find(catalog, key.table(), own).orElseThrow().name(),
                        find(catalog, key.target(), theirs).orElseThrow().name()));
        return within.isEmpty() && key.within().keySet().containsAll(shared) ? null : within;
    }

    private static Set<String> captures(Catalog catalog, TableId table) {
        return catalog.mappingsOf(table).stream()
                .flatMap(mapping -> mapping.schema().captures().stream())
                .collect(Collectors.toSet());
    }

    private static Optional<WarehouseColumn> find(Catalog catalog, TableId table, String column) {
        return catalog.mappingsOf(table).stream()
                .findFirst()
                .map(Mapping::target)
                .flatMap(target -> Origins.of(catalog, target)
                        .column(table, column)
                        .map(name -> new WarehouseColumn(target, name)));
    }

    /** The first source table's target is the reference's. */
    private static StarProposal.Reference merge(
            Catalog catalog, WarehouseColumn column, Map<TableId, Evidence> evidence) {
        WarehouseColumn first = evidence.values().iterator().next().key();
        Map<String, String> within = evidence.values().iterator().next().within();
        Origins referring = Origins.of(catalog, column.table());
        Origins referred = Origins.of(catalog, first.table());
        Map<TableId, String> byTarget = new LinkedHashMap<>();
        evidence.values()
                .removeIf(each -> !each.key().table().equals(first.table()) || !Objects.equals(each.within(), within));
        evidence.values()
                .forEach(each -> byTarget.putIfAbsent(each.target(), each.key().name()));
        evidence.values().removeIf(each -> !each.key().name().equals(byTarget.get(each.target())));
        List<TableId> unproven = referring.tables().stream()
                .filter(origin -> referring.fills(origin, column.name()) && !evidence.containsKey(origin))
                .toList();

        Map<String, String> sources = new TreeMap<>();
        evidence.forEach((origin, each) -> {
            if (!referring.searchedBy(origin, referred).equals(Optional.of(List.of(each.target())))) {
                sources.put(origin.toString(), each.target().toString());
            }
        });
        Map<String, String> keys = new TreeMap<>();
        if (!unproven.isEmpty() || Set.copyOf(byTarget.values()).size() > 1) {
            byTarget.forEach((target, key) -> keys.put(
                    referred.in(target.source()).stream().allMatch(other -> key.equals(byTarget.get(other)))
                            ? target.source()
                            : target.toString(),
                    key));
        }
        return new StarProposal.Reference(
                column.table(),
                column.name(),
                first.table(),
                first.name(),
                keys,
                sources,
                unproven.stream().map(TableId::toString).toList(),
                within);
    }
}
