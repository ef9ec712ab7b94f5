package dev.tributary.jobs.verify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.Consolidation;
import dev.tributary.state.rule.Modelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads from a reference's rule, as docs/star.md gives its meaning, where the rows of each source table look. */
final class Searches {
    private final Catalog catalog;
    private final TableReference reference;
    private final Modelling.Reference rule;
    private final List<TableId> origins;
    private final List<TableId> targets;

    Searches(Catalog catalog, TableReference reference) {
        this.catalog = catalog;
        this.reference = reference;
        this.rule = reference.rule();
        this.origins = sourceTables(catalog, reference.table());
        this.targets = sourceTables(catalog, reference.target());
    }

    static List<TableId> sourceTables(Catalog catalog, TargetTable table) {
        return catalog.mappings().stream()
                .filter(mapping -> mapping.target().equals(table.name()))
                .map(mapping -> mapping.schema().table())
                .distinct()
                .toList();
    }

    /** The warehouse column that a source column goes to, unless a model leaves it out. */
    static Optional<String> columnOf(Catalog catalog, TableId table, String sourceColumn) {
        return Lists.reverse(catalog.mappingsOf(table)).stream()
                .filter(mapping -> mapping.schema().columnNames().contains(sourceColumn))
                .findFirst()
                .map(mapping -> mapping.bindings()
                        .get(mapping.schema().columnNames().indexOf(sourceColumn))
                        .column())
                .filter(column -> catalog.table(catalog.mappingsOf(table).get(0).target())
                                .orElseThrow()
                                .slot(column)
                        >= 0);
    }

    /** The warehouse columns of a source table's key. */
    static List<String> keyOf(Catalog catalog, TableId table) {
        Mapping latest = requireNonNull(Iterables.getLast(catalog.mappingsOf(table)));
        return IntStream.range(0, latest.bindings().size())
                .filter(i -> latest.schema().columns().get(i).role() == SourceColumn.Role.KEY)
                .mapToObj(i -> latest.bindings().get(i).column())
                .toList();
    }

    /** By source table of the referring table. Those that look nowhere are left out. */
    Map<TableId, SearchArea> byOrigin() {
        Optional<SearchArea> entities = matchedOn()
                .map(key -> new SearchArea(
                        Map.of(RowId.MATCHED, key, RowId.SINGLE, key), List.of(), List.of(), Set.of("")));
        Map<TableId, SearchArea> searches = new LinkedHashMap<>();
        for (TableId origin : origins) {
            Optional<SearchArea> own = search(origin);
            if (own.isPresent() || rule.keys().isEmpty()) {
                entities.or(() -> own).ifPresent(search -> searches.put(origin, search));
            }
        }
        return searches;
    }

    /** The named column, if the target's entities are matched on just that, so that a value finds one in any source. */
    Optional<String> matchedOn() {
        Consolidation entities = reference.target().grouping().consolidation();
        List<TableId> searched =
                origins.stream().flatMap(origin -> searchedBy(origin).stream()).toList();
        List<String> named = (searched.isEmpty() ? targets : searched)
                .stream().flatMap(table -> namedIn(table).stream()).distinct().toList();
        return entities != null
                        && (rule.within() == null || rule.within().isEmpty())
                        && named.size() == 1
                        && entities.columns().equals(named)
                ? Optional.of(named.get(0))
                : Optional.empty();
    }

    private Optional<SearchArea> search(TableId origin) {
        List<TableId> searched = searchedBy(origin);
        Map<String, String> keys = new LinkedHashMap<>();
        searched.forEach(table -> namedIn(table).ifPresent(key -> keys.put(table.toString(), key)));
        if (keys.isEmpty()) {
            return Optional.empty();
        }
        List<SearchArea.Pair> within = new ArrayList<>();
        List<SearchArea.Pair> dates = new ArrayList<>();
        if (rule.within() != null) {
            rule.within().stream()
                    .filter(column -> reference.table().slot(column) >= 0
                            && reference.target().slot(rule.counterpart(column)) >= 0)
                    .forEach(column -> within.add(new SearchArea.Pair(column, rule.counterpart(column))));
        }
        if (countsCaptures(origin)) {
            capturesOf(origin)
                    .forEach((capture, own) -> searched.stream()
                            .flatMap(
                                    table -> Stream.ofNullable(capturesOf(table).get(capture)))
                            .findFirst()
                            .ifPresent(theirs -> (Expressions.kind(reference.table(), own)
                                                    .isTemporal()
                                            ? dates
                                            : within)
                                    .add(new SearchArea.Pair(own, theirs))));
        }
        Set<String> places = PlaceNames.around(searched.get(0)).stream()
                .filter(place -> PlaceNames.in(place, targets).stream()
                        .filter(table -> namedIn(table).isPresent())
                        .map(TableId::toString)
                        .collect(toSet())
                        .equals(keys.keySet()))
                .collect(toSet());
        return Optional.of(new SearchArea(keys, within, dates, places));
    }

    private List<TableId> searchedBy(TableId origin) {
        Optional<String> stated = PlaceNames.entryFor(origin, rule.sources());
        if (stated.isPresent()) {
            return PlaceNames.in(stated.get(), targets);
        }
        List<TableId> ofSource = PlaceNames.in(origin.source(), targets);
        List<TableId> ofSchema = ofSource.stream()
                .filter(table -> PlaceNames.schemaOf(table).equals(PlaceNames.schemaOf(origin)))
                .toList();
        Set<String> schemas = ofSource.stream().map(PlaceNames::schemaOf).collect(toSet());
        boolean shared = schemas.size() == 1
                && origins.stream().map(PlaceNames::schemaOf).noneMatch(schemas::contains);
        return shared ? ofSource : ofSchema;
    }

    /** The column that a value names in the rows of one of the target's source tables. */
    private Optional<String> namedIn(TableId table) {
        Optional<String> named;
        if (rule.key() != null) {
            named = Optional.of(rule.key());
        } else if (!rule.keys().isEmpty()) {
            named = PlaceNames.entryFor(table, rule.keys());
        } else if (!ownKey(table).isEmpty()) {
            named = singleKey(table);
        } else {
            named = Stream.concat(
                            targets.stream().flatMap(other -> singleKey(other).stream()),
                            Stream.of(rule.column(), "id"))
                    .filter(column -> fills(table, column))
                    .findFirst();
        }
        return named.filter(column -> reference.target().slot(column) >= 0);
    }

    private Optional<String> singleKey(TableId table) {
        return Optional.of(ownKey(table)).filter(key -> key.size() == 1).map(key -> key.get(0));
    }

    private List<String> ownKey(TableId table) {
        List<String> key = new ArrayList<>(keyOf(catalog, table));
        if (rule.within() != null) {
            rule.within().forEach(column -> key.remove(rule.counterpart(column)));
        }
        if (countsCaptures(table)) {
            key.removeAll(capturesOf(table).values());
        }
        return key;
    }

    /** A {@code within} takes the place of the captures of files, and adds to those of a fleet unless it is empty. */
    private boolean countsCaptures(TableId table) {
        return rule.within() == null
                || (!rule.within().isEmpty()
                        && catalog.mappingsOf(table).stream()
                                .anyMatch(
                                        mapping -> !mapping.schema().captures().isEmpty()));
    }

    private boolean fills(TableId table, String column) {
        return catalog.mappingsOf(table).stream()
                .flatMap(mapping -> mapping.bindings().stream())
                .anyMatch(binding -> binding.column().equals(column));
    }

    /** By the name of each capture that a source table has, its warehouse column. */
    private Map<String, String> capturesOf(TableId table) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (String capture : rule.captures().getOrDefault(table.source(), List.of())) {
            columnOf(catalog, table, capture).ifPresent(column -> columns.put(capture, column));
        }
        return columns;
    }
}
