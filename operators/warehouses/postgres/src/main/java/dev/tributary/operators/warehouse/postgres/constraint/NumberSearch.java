package dev.tributary.operators.warehouse.postgres.constraint;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Field;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.DeclaredColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One place in which a foreign key's value is looked up, to find the generated number that replaces it.
 *
 * @param searched a source table behind the table with the generated column
 * @param key the column that the value names there
 * @param within the columns of the referring row that must agree with {@code agreeing}, which are those of the searched row
 */
public record NumberSearch(String searched, String key, List<String> within, List<String> agreeing) {
    /**
     * Where the rows look, by their {@code _source}. That is where a reference of the star would. Only the source tables that
     * fill the column are listed, and one whose rows have no place to look has no searches.
     */
    public static Map<String, List<NumberSearch>> of(Catalog catalog, TargetTable table, DeclaredColumn column) {
        DeclaredColumn.Lookup lookup = requireNonNull(column.lookup());
        Origins referring = Origins.of(catalog, table.name());
        Origins referred = Origins.of(catalog, lookup.table());
        Map<String, List<NumberSearch>> searches = new TreeMap<>();
        for (TableId origin : referring.tables()) {
            if (referring.sourceColumn(origin, column.name()).isPresent()
                    || catalog.cleaningOf(table.name()).table().derives(column.name())) {
                List<TableId> places = Origins.stated(lookup.sources(), origin)
                        .map(referred::in)
                        .or(() -> referring.searchedBy(origin, referred))
                        .orElse(List.of());
                searches.put(
                        origin.toString(),
                        places.stream()
                                .flatMap(place -> search(catalog, table, lookup, origin, place).stream())
                                .toList());
            }
        }
        if (table.grouping().consolidation() == null || searches.isEmpty()) {
            return searches;
        }
        // An entity does not say which of its rows gave it the value, so they must all look in the same places.
        Set<List<NumberSearch>> distinct = Set.copyOf(searches.values());
        List<NumberSearch> shared = distinct.size() == 1 ? distinct.iterator().next() : List.of();
        return new TreeMap<>(Maps.toMap(Lists.transform(RowId.ENTITIES, kind -> kind + table.name()), kind -> shared));
    }

    private static Optional<NumberSearch> search(
            Catalog catalog, TargetTable table, DeclaredColumn.Lookup lookup, TableId origin, TableId place) {
        TargetTable target = catalog.table(lookup.table()).orElseThrow();
        Optional<String> key =
                lookup.keys().isEmpty() ? Optional.of(lookup.key()) : Origins.stated(lookup.keys(), place);
        List<String> stated = lookup.within();
        Map<String, String> own = captures(catalog, table, origin);
        Map<String, String> theirs = captures(catalog, target, place);
        // The rest of a longer key counts within a fleet's member, as the whole key does.
        boolean byCaptures = stated == null
                || (!stated.isEmpty() && Origins.of(catalog, table.name()).isFleet(origin));
        List<String> shared = own.keySet().stream()
                .filter(capture -> byCaptures && theirs.containsKey(capture))
                .toList();
        return key.map(named -> new NumberSearch(
                place.toString(),
                named,
                Stream.concat(shared.stream().map(own::get), stated == null ? Stream.empty() : stated.stream())
                        .toList(),
                Stream.concat(shared.stream().map(theirs::get), lookup.agreeing().stream())
                        .toList()));
    }

    /**
     * By source table, the columns within which a generated column's values count: its captures, unless its key shows that a
     * row is the same under any of them.
     */
    public static Map<String, List<String>> scopes(Catalog catalog, TargetTable table) {
        Origins origins = Origins.of(catalog, table.name());
        Map<String, List<String>> scopes = new TreeMap<>();
        for (TableId origin : origins.tables()) {
            List<String> key = origins.key(origin);
            scopes.put(
                    origin.toString(),
                    captures(catalog, table, origin).values().stream()
                            .filter(column -> key.isEmpty() || key.contains(column))
                            .toList());
        }
        scopes.values().removeIf(List::isEmpty);
        return scopes;
    }

    /** The columns that hold a source table's captures, by the captures' names. A date only says when a file came. */
    private static Map<String, String> captures(Catalog catalog, TargetTable table, TableId origin) {
        Origins origins = Origins.of(catalog, table.name());
        Map<String, String> columns = new TreeMap<>();
        for (String capture : requireNonNull(table.declared()).captures().getOrDefault(origin.source(), List.of())) {
            origins.column(origin, capture)
                    .filter(column ->
                            !Field.of(table.incoming(), column).type().kind().isTemporal())
                    .ifPresent(column -> columns.put(capture, column));
        }
        return columns;
    }
}
