package dev.tributary.jobs.review.page;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.Refusal;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import dev.tributary.state.serializer.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the source rows and the links of a table that has {@code link}. */
final class LinkedTable {
    private static final String BY_ID = Sql.resource(LinkedTable.class, "rows-by-id.sql");
    private static final String MEMBERS = Sql.resource(LinkedTable.class, "members.sql");
    private static final String SEARCH = Sql.resource(LinkedTable.class, "search-rows.sql");
    private static final String LINKS = Sql.resource(LinkedTable.class, "search-links.sql");
    private static final String LINK = Sql.resource(LinkedTable.class, "link.sql");
    private static final String SIZES = Sql.resource(LinkedTable.class, "entity-sizes.sql");
    private static final int LONGEST_VALUE = 1000;
    private static final int VALUES_IN_LABEL = 3;
    private static final int LONGEST_LABEL = 120;

    private final WarehouseReads reads;
    private final TargetTable table;

    /**
     * A source row.
     *
     * @param values one for each of the table's columns, masked ones included
     */
    record SourceRow(RowId id, RowId entity, List<@Nullable String> values) {}

    /** What the linker has found of two rows. {@code shares} are in bits, by column. */
    record Verdict(double score, Map<String, Double> shares, String why) {}

    record MadeLink(RowPair rows, double score) {}

    LinkedTable(WarehouseReads reads, String name) {
        this.reads = reads;
        this.table = reads.state()
                .loaded()
                .table(name)
                .filter(found -> found.grouping().linking() != null)
                .orElseThrow(() -> new Refusal("The warehouse has no linked table " + name + "."));
    }

    TargetTable table() {
        return table;
    }

    boolean hides(TargetColumn column) {
        return reads.state().masked().hides(table.name(), column.name());
    }

    /** Those of the rows that still exist. */
    Map<RowId, SourceRow> rows(Collection<RowId> ids) throws SQLException {
        return Maps.uniqueIndex(select(BY_ID, arrays(ids)), SourceRow::id);
    }

    List<SourceRow> members(RowId entity, int limit) throws SQLException {
        return select(MEMBERS, entity.source(), entity.key(), limit);
    }

    /** How many source rows each of these entities has. */
    Map<RowId, Long> sizes(Collection<RowId> entities) throws SQLException {
        return ImmutableMap.copyOf(Sql.list(
                reads.connection(table),
                SIZES.formatted(reads.sourceRows(table)),
                row -> Map.entry(id(row, 1), row.getLong(3)),
                arrays(entities)));
    }

    /** The rows that have all the words. Masked columns are not searched, or guesses could be tried against them. */
    List<SourceRow> search(String words, int limit) throws SQLException {
        return Sql.list(
                reads.connection(table),
                SEARCH.formatted(values(), reads.sourceRows(table), searched("r")),
                LinkedTable::sourceRow,
                patterns(words),
                limit);
    }

    /** The links that hold entities together and whose rows have all the words, the weakest first. */
    List<MadeLink> links(String words, int limit) throws SQLException {
        String[] patterns = patterns(words);
        return Sql.list(
                reads.connection(table),
                LINKS.formatted(reads.sourceRows(table), searched("a"), searched("b")),
                row -> new MadeLink(RowPair.of(id(row, 1), id(row, 3)), row.getDouble(5)),
                reads.state().warehouseOf(table).pipeline(),
                table.name(),
                patterns.length == 0,
                patterns,
                limit);
    }

    /** Empty if the linker finds the rows neither linked nor possibly the same. */
    Optional<Verdict> verdict(RowPair rows) throws SQLException {
        return Sql.first(
                reads.connection(table),
                LINK,
                row -> {
                    Map<String, Double> shares = new HashMap<>();
                    Map<?, ?> stored = Json.read(row.getString("shares"), Map.class);
                    stored.forEach((column, bits) -> shares.put(column.toString(), Double.valueOf(bits.toString())));
                    return new Verdict(row.getDouble("score"), shares, row.getString("why"));
                },
                reads.state().warehouseOf(table).pipeline(),
                table.name(),
                rows.first().source(),
                rows.first().key(),
                rows.second().source(),
                rows.second().key());
    }

    /** What a person knows the row by: its first few values that are no identifiers, such as a name and a date of birth. */
    String label(SourceRow row) {
        String label = line(shown(row).limit(VALUES_IN_LABEL), " ");
        return label.isEmpty() ? "A row of " + row.id().source() : label;
    }

    /** The values that follow those of its label. */
    String rest(SourceRow row) {
        return line(shown(row).skip(VALUES_IN_LABEL), ", ");
    }

    private static String line(Stream<String> values, String separator) {
        return Ascii.truncate(values.collect(joining(separator)), LONGEST_LABEL, "…");
    }

    private Stream<String> shown(SourceRow row) {
        List<TargetColumn> columns = table.columns();
        return IntStream.range(0, columns.size())
                .filter(i -> !hides(columns.get(i)))
                .boxed()
                .sorted(Comparator.comparing(i -> columns.get(i).identifier()))
                .flatMap(i -> Stream.ofNullable(row.values().get(i)))
                .filter(value -> !value.isBlank());
    }

    /** The sources and the keys of some rows, as two arrays for {@code unnest}. */
    static Object[] arrays(Collection<RowId> ids) {
        Set<RowId> distinct = new LinkedHashSet<>(ids);
        return new Object[] {
            distinct.stream().map(RowId::source).toArray(String[]::new),
            distinct.stream().map(RowId::key).toArray(String[]::new)
        };
    }

    static RowId id(ResultSet row, int column) throws SQLException {
        return new RowId(row.getString(column), row.getString(column + 1));
    }

    private List<SourceRow> select(String query, Object... values) throws SQLException {
        return Sql.list(
                reads.connection(table),
                query.formatted(values(), reads.sourceRows(table)),
                LinkedTable::sourceRow,
                values);
    }

    private static SourceRow sourceRow(ResultSet row) throws SQLException {
        return new SourceRow(id(row, 1), id(row, 3), new ArrayList<>(Sql.texts(row, "cells")));
    }

    private String values() {
        return table.columns().stream()
                .map(column -> "left(r." + Sql.quote(column.name()) + "::text, " + LONGEST_VALUE + ")")
                .collect(joining(", "));
    }

    private String searched(String row) {
        return table.columns().stream()
                .filter(column -> !hides(column))
                .map(column -> ", " + row + "." + Sql.quote(column.name()) + "::text")
                .collect(joining("", "array_to_string(ARRAY[" + row + "._source COLLATE \"default\"", "], ' ')"));
    }

    private static String[] patterns(String words) {
        return Splitter.on(CharMatcher.whitespace().or(CharMatcher.is('\0')))
                .omitEmptyStrings()
                .splitToStream(words)
                .map(word -> "%" + word.replaceAll("[\\\\%_]", "\\\\$0") + "%")
                .toArray(String[]::new);
    }
}
