package dev.tributary.operators.warehouse.postgres.star;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Consolidation;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out for one reference where each source table's rows look, and which column their values name there. */
final class Scoping {
    private static final Set<String> OTHER_KEYS = Set.of("uuid", "bytea");

    private final Catalog catalog;
    private final StarReferences links;
    private final TargetTable table;
    private final TargetTable target;
    private final Modelling.Reference reference;
    private final String rule;
    private final Origins referring;
    private final Origins referred;
    private final Map<TableId, Column> keys = new LinkedHashMap<>();
    private final Map<TableId, Place> places = new LinkedHashMap<>();

    /** Some of the target's source tables, and the columns in which rows must agree there. */
    private record Place(String name, List<TableId> tables, List<Scope.Pair> within, List<Scope.Pair> dates) {
        Stream<Column> agreeing() {
            return Stream.concat(within.stream(), dates.stream()).map(Scope.Pair::target);
        }
    }

    Scoping(
            Catalog catalog,
            StarReferences links,
            TargetTable table,
            TargetTable target,
            Modelling.Reference reference) {
        this.catalog = catalog;
        this.links = links;
        this.table = table;
        this.target = target;
        this.reference = reference;
        this.rule = "The reference " + reference.column();
        this.referring = Origins.of(catalog, table.name());
        this.referred = Origins.of(catalog, target.name());
    }

    /** Empty if the reference does not fit the catalog, of which {@code links} is then told. */
    Optional<StarReference> link(Column column) {
        List<Scope.Pair> stated = new ArrayList<>();
        for (String name : Optional.ofNullable(reference.within()).orElse(List.of())) {
            Optional<Scope.Pair> pair = links.column(table.name(), rule, table, name)
                    .flatMap(own -> links.column(table.name(), rule, target, reference.counterpart(name))
                            .map(other -> new Scope.Pair(own, other)));
            if (pair.isEmpty()) {
                return Optional.empty();
            }
            stated.add(pair.get());
        }
        referring.tables().forEach(origin -> place(origin, stated).ifPresent(place -> places.put(origin, place)));
        List<TableId> searched = places.values().stream()
                .flatMap(place -> place.tables().stream())
                .distinct()
                .toList();
        for (TableId each : searched.isEmpty() ? keyed(referred.tables()) : searched) {
            Optional<Column> key = key(each).filter(found -> comparable(column, found));
            if (key.isEmpty()) {
                return Optional.empty();
            }
            keys.put(each, key.get());
        }
        if (keys.isEmpty()) {
            return links.refuse(
                    table.name(),
                    rule + " has a \"column\" for no source of " + target.name() + ". Name one that has it.");
        }
        Map<String, Column> byTable = new LinkedHashMap<>();
        keys.forEach((each, key) -> byTable.put(each.toString(), key));
        StarReference.Route route = route(stated);
        if (route == StarReference.Route.ENTITIES) {
            Place all = new Place("", List.of(), List.of(), List.of());
            referring.tables().stream()
                    .filter(origin -> reference.keys().isEmpty() || places.containsKey(origin))
                    .forEach(origin -> places.put(origin, all));
        }
        return Optional.of(new StarReference(
                ValueSource.of(catalog, table, column),
                target.name(),
                route,
                byTable,
                scopes(),
                places.size() == referring.tables().size()));
    }

    /** One for each source table of the referring table. Call it after {@link #link}. */
    List<ReferenceSearch> searches() {
        return referring.tables().stream()
                .map(origin -> {
                    Place place = places.get(origin);
                    return place == null
                            ? new ReferenceSearch(table.name(), reference, origin, null, Map.of(), List.of())
                            : new ReferenceSearch(
                                    table.name(),
                                    reference,
                                    origin,
                                    place.name(),
                                    Maps.transformValues(Maps.filterKeys(keys, place.tables()::contains), Column::name),
                                    place.agreeing().map(Column::name).toList());
                })
                .toList();
    }

    /** Empty if the rows of this source table look nowhere. */
    private Optional<Place> place(TableId origin, List<Scope.Pair> stated) {
        Optional<String> named = Origins.stated(reference.sources(), origin);
        List<TableId> tables = named.map(referred::in)
                .or(() -> referring.searchedBy(origin, referred))
                .orElse(null);
        if (tables == null) {
            return Optional.empty();
        }
        // The default schema gets a dot, because its source's name stands for all of that source.
        String schema = Origins.schemaOf(origin) + (origin.name().contains(".") ? "" : ".");
        String name = named.orElse(tables.equals(referred.in(origin.source())) ? origin.source() : schema);
        List<TableId> searched = keyed(tables);
        if (searched.isEmpty() && !reference.keys().isEmpty()) {
            return Optional.empty();
        }
        List<Scope.Pair> captures = captures(origin, searched);
        if (reference.within() != null) {
            // The rest of a longer key counts within a fleet's member, as the whole key does.
            Stream<Scope.Pair> member =
                    stated.isEmpty() || !referring.isFleet(origin) ? Stream.empty() : captures.stream();
            return Optional.of(new Place(
                    name,
                    searched,
                    Stream.concat(member, stated.stream()).distinct().toList(),
                    List.of()));
        }
        return Optional.of(new Place(
                name,
                searched,
                captures.stream()
                        .filter(pair -> !pair.target().kind().isTemporal())
                        .toList(),
                captures.stream()
                        .filter(pair -> pair.target().kind().isTemporal())
                        .toList()));
    }

    /** A {@code column} that is given by source leaves out the tables that it does not name. */
    private List<TableId> keyed(List<TableId> tables) {
        return tables.stream()
                .filter(each -> reference.keys().isEmpty()
                        || Origins.stated(reference.keys(), each).isPresent())
                .toList();
    }

    /** The columns that hold a capture of one name on both sides. */
    private List<Scope.Pair> captures(TableId origin, List<TableId> searched) {
        List<Scope.Pair> pairs = new ArrayList<>();
        for (String capture : reference.captures().getOrDefault(origin.source(), List.of())) {
            Optional<Column> own = referring.column(origin, capture).flatMap(name -> Column.find(table, name));
            searched.stream()
                    .filter(each -> reference
                            .captures()
                            .getOrDefault(each.source(), List.of())
                            .contains(capture))
                    .flatMap(each -> referred.column(each, capture).flatMap(name -> Column.find(target, name)).stream())
                    .distinct()
                    .forEach(other -> own.ifPresent(column -> pairs.add(new Scope.Pair(column, other))));
        }
        return pairs;
    }

    /** The column that the file names, or else the source table's key, or for one without a key the likeliest column. */
    private Optional<Column> key(TableId searched) {
        List<String> key = ownKey(searched);
        String named = Origins.stated(reference.keys(), searched).orElse(reference.key());
        if (key.size() > 1
                && (named == null || (key.contains(named) && !matchedOn(named) && !target.isNumbered(named)))) {
            return links.refuse(
                    table.name(),
                    rule + " is refused: the key of " + target.name() + " is (" + String.join(", ", key)
                            + "), so one value names many of its rows, which would multiply the measures."
                            + " Refer to a column that is unique, or list the key's other columns under \"within\".");
        }
        Stream<String> likely = Stream.concat(
                referred.tables().stream()
                        .map(this::ownKey)
                        .filter(other -> other.size() == 1)
                        .map(other -> other.get(0)),
                Stream.of(reference.column(), "id"));
        return Optional.ofNullable(named)
                .or(() -> key.stream().findFirst())
                .or(() -> likely.filter(name -> target.slot(name) >= 0 && referred.fills(searched, name))
                        .findFirst())
                .or(() -> links.refuse(
                        table.name(),
                        rule + " does not say which column of " + target.name() + " it names, and " + searched
                                + " has no key. Write {table: " + target.name() + ", column: NAME}."))
                .flatMap(name -> links.column(table.name(), rule, target, name));
    }

    /** A source table's key, less the columns in which rows agree wherever it is searched. */
    private List<String> ownKey(TableId searched) {
        return referred.key(searched).stream()
                .filter(column -> places.values().stream()
                        .filter(place -> place.tables().contains(searched))
                        .noneMatch(place -> place.agreeing().map(Column::name).anyMatch(column::equals)))
                .toList();
    }

    private boolean matchedOn(String column) {
        Consolidation entities = target.grouping().consolidation();
        return entities != null && entities.columns().equals(List.of(column));
    }

    private StarReference.Route route(List<Scope.Pair> stated) {
        if (target.grouping().consolidation() == null) {
            return StarReference.Route.ROWS;
        }
        return stated.isEmpty() && keys.values().stream().allMatch(key -> matchedOn(key.name()))
                ? StarReference.Route.ENTITIES
                : StarReference.Route.CONTRIBUTORS;
    }

    private List<Scope> scopes() {
        return places.values().stream()
                .distinct()
                .map(place -> new Scope(
                        place.name()
                                + place.agreeing()
                                        .map(column -> "/" + column.name())
                                        .collect(joining()),
                        Maps.filterValues(places, place::equals).keySet().stream()
                                .map(TableId::toString)
                                .toList(),
                        place.tables().stream().map(TableId::toString).toList(),
                        place.tables().stream()
                                .map(keys::get)
                                .findFirst()
                                .orElse(keys.values().iterator().next()),
                        place.within(),
                        place.dates()))
                .toList();
    }

    private boolean comparable(Column column, Column key) {
        boolean comparable = Stream.of(column, key)
                .allMatch(side -> side.kind() == Kind.OTHER
                        ? OTHER_KEYS.contains(side.type().sql())
                        : !side.kind().isTemporal()
                                || column.type().sql().equals(key.type().sql()));
        if (!comparable) {
            links.refuse(
                    table.name(),
                    rule + " is " + column.type().sql() + ", and cannot name " + target.name() + "." + key.name()
                            + ", which is " + key.type().sql() + ". Pin both to one type, such as text.");
        }
        return comparable;
    }
}
