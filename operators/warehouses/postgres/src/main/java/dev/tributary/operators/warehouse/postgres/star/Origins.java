package dev.tributary.operators.warehouse.postgres.star;

import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The source tables behind a warehouse table, and the places in which they lie. A <em>place</em> is a source such as
 * {@code net}, a schema such as {@code net.east}, or a source table such as {@code net.east.patient}.
 */
public record Origins(List<Mapping> mappings) {
    public static Origins of(Catalog catalog, String table) {
        return new Origins(StarSchema.mappings(catalog, table).toList());
    }

    /** In the order in which they joined. */
    public List<TableId> tables() {
        return mappings.stream()
                .map(mapping -> mapping.schema().table())
                .distinct()
                .toList();
    }

    public List<TableId> in(String place) {
        return tables().stream()
                .filter(table -> places(table).anyMatch(place::equals))
                .toList();
    }

    /** A table of a source's default schema has just the source. */
    public static String schemaOf(TableId table) {
        return table.toString().substring(0, table.toString().lastIndexOf('.'));
    }

    /** The places that hold a table, the narrowest first. */
    public static Stream<String> places(TableId table) {
        return Stream.of(table.toString(), schemaOf(table), table.source()).distinct();
    }

    /** What a rule says of the narrowest place that holds a table. */
    public static Optional<String> stated(Map<String, String> byPlace, TableId table) {
        return places(table).filter(byPlace::containsKey).map(byPlace::get).findFirst();
    }

    /**
     * The target's source tables in which the rows of one of these look, unless a rule says otherwise: those of their own
     * schema. If that has none, it is the one schema of their source that has some, as for a code table that all clinics
     * share. If there are several such schemas, or that one has referring rows of its own, it would be a guess.
     */
    public Optional<List<TableId>> searchedBy(TableId origin, Origins target) {
        List<TableId> inSource = target.in(origin.source());
        List<TableId> beside = inSource.stream()
                .filter(table -> schemaOf(table).equals(schemaOf(origin)))
                .toList();
        List<String> schemas =
                inSource.stream().map(Origins::schemaOf).distinct().toList();
        if (!beside.isEmpty()) {
            return Optional.of(beside);
        }
        return schemas.size() > 1 || tables().stream().map(Origins::schemaOf).anyMatch(schemas::contains)
                ? Optional.empty()
                : Optional.of(inSource);
    }

    /** Whether a source table's rows come from several tables of a database, which captures tell apart. */
    public boolean isFleet(TableId table) {
        return of(table).anyMatch(mapping -> !mapping.schema().captures().isEmpty());
    }

    /** The key that a source table now has, as warehouse columns. */
    public List<String> key(TableId table) {
        Mapping latest = of(table).reduce((earlier, later) -> later).orElseThrow();
        return IntStream.range(0, latest.bindings().size())
                .filter(i -> latest.schema().columns().get(i).role() == SourceColumn.Role.KEY)
                .mapToObj(i -> latest.bindings().get(i).column())
                .toList();
    }

    /** The same without the captures of a fleet. */
    public List<String> keyWithinMember(TableId table) {
        List<String> captures = of(table)
                .flatMap(mapping -> mapping.schema().captures().stream())
                .flatMap(capture -> column(table, capture).stream())
                .toList();
        return key(table).stream().filter(column -> !captures.contains(column)).toList();
    }

    /** The warehouse column to which a source column goes. */
    public Optional<String> column(TableId table, String sourceColumn) {
        return of(table)
                .filter(mapping -> mapping.schema().columnNames().contains(sourceColumn))
                .map(mapping -> mapping.bindings()
                        .get(mapping.schema().columnNames().indexOf(sourceColumn))
                        .column())
                .reduce((earlier, later) -> later);
    }

    /** The column with which a source table fills a warehouse column. */
    public Optional<String> sourceColumn(TableId table, String column) {
        return of(table)
                .flatMap(mapping -> IntStream.range(0, mapping.bindings().size())
                        .filter(i -> mapping.bindings().get(i).column().equals(column))
                        .mapToObj(i -> mapping.schema().columns().get(i).name()))
                .reduce((earlier, later) -> later);
    }

    /** Whether a source table's rows can have values in a column. A column that no source fills is derived, for all. */
    public boolean fills(TableId table, String column) {
        return sourceColumn(table, column).isPresent()
                || tables().stream()
                        .allMatch(other -> sourceColumn(other, column).isEmpty());
    }

    private Stream<Mapping> of(TableId table) {
        return mappings.stream().filter(mapping -> mapping.schema().table().equals(table));
    }
}
