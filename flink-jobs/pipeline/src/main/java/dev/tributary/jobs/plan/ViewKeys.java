package dev.tributary.jobs.plan;

import dev.tributary.operators.source.ForeignKey;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Carries the sources' foreign keys over to the views that pass their columns on. If {@code visit.person_id} refers to
 * {@code person}, then in a view of {@code visit} it refers to the view that has {@code person}'s key as its own.
 */
final class ViewKeys {
    private final List<SourceSchema> loaded;

    private ViewKeys(Catalog catalog) {
        loaded = catalog.mappings().stream().map(Mapping::schema).toList();
    }

    /** The keys among the loaded tables and views. */
    static List<ForeignKey> of(Catalog catalog, List<ForeignKey> keys) {
        ViewKeys carried = new ViewKeys(catalog);
        if (carried.loaded.stream().noneMatch(SourceSchema::isView)) {
            return keys;
        }
        List<ForeignKey> all = new ArrayList<>(keys);
        // A table's own key refers to that table from any view that has it beside another key.
        catalog.schemas().stream()
                .filter(schema ->
                        schema.ownKey().size() == 1 && schema.captures().isEmpty())
                .map(schema -> new ForeignKey(
                        schema.table(),
                        schema.ownKey().get(0),
                        schema.table(),
                        schema.ownKey().get(0)))
                .forEach(all::add);
        return all.stream()
                .flatMap(key -> carried.carry(key, keys.contains(key)).stream())
                .distinct()
                .toList();
    }

    private List<ForeignKey> carry(ForeignKey key, boolean declared) {
        List<ForeignKey> carried = new ArrayList<>();
        for (SourceSchema from : loaded) {
            Optional<String> column = nameIn(from, key.table(), key.column())
                    .filter(name -> declared || !from.ownKey().equals(List.of(name)));
            for (SourceSchema to : column.isPresent() ? loaded : List.<SourceSchema>of()) {
                nameIn(to, key.target(), key.key())
                        .filter(name -> !to.isView() || isKey(to, name, key))
                        .flatMap(name -> within(key, from, to)
                                .map(within -> new ForeignKey(from.table(), column.get(), to.table(), name, within)))
                        .ifPresent(carried::add);
            }
        }
        return carried;
    }

    private static boolean isKey(SourceSchema view, String column, ForeignKey key) {
        return view.ownKey().contains(column)
                && view.ownKey().size() + view.captures().size()
                        == 1 + key.within().size();
    }

    private static Optional<Map<String, String>> within(ForeignKey key, SourceSchema from, SourceSchema to) {
        Map<String, String> within = new LinkedHashMap<>();
        key.within()
                .forEach((own, theirs) -> nameIn(from, key.table(), own)
                        .ifPresent(
                                name -> nameIn(to, key.target(), theirs).ifPresent(other -> within.put(name, other))));
        return within.size() == key.within().size() ? Optional.of(within) : Optional.empty();
    }

    /** The column of a table or a view that has the values of a source column, and no others. */
    private static Optional<String> nameIn(SourceSchema schema, TableId table, String column) {
        ViewOrigin view = schema.view();
        if (view == null) {
            return Optional.of(column).filter(name -> schema.table().equals(table));
        }
        ViewOrigin.Lineage passed = new ViewOrigin.Lineage(List.of(new ViewOrigin.Input(table, column)), true);
        return IntStream.range(0, view.columns().size())
                .filter(i -> view.columns().get(i).equals(passed)
                        && schema.table().source().equals(table.source()))
                .mapToObj(i -> schema.columns().get(i).name())
                .findFirst();
    }
}
