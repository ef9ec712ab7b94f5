package dev.tributary.operators.warehouse.postgres.merge;

import com.google.common.base.Splitter;
import dev.tributary.state.change.Origin;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.commit.Backlog;
import dev.tributary.state.commit.Committable;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.row.RowChange;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.Stamp;
import dev.tributary.state.rule.Consolidation;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.GroupRules;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.Rollup;
import dev.tributary.state.rule.Routes;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Notation;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A warehouse with a publisher, fed with changes that have commit times. Every table has sources a and b, and its first column for a key. */
final class TestStar implements AutoCloseable {
    /** The time of the first commit. Tests count in hours from here. */
    static final Instant START = Instant.parse("2023-12-25T00:00:00Z");

    private static final Map<String, ColumnType> TYPES = Map.of(
            "int",
            ColumnType.INTEGER,
            "text",
            ColumnType.TEXT,
            "numeric",
            ColumnType.NUMERIC,
            "double",
            ColumnType.DOUBLE,
            "date",
            ColumnType.DATE,
            "timestamp",
            ColumnType.TIMESTAMP,
            "timestamptz",
            ColumnType.TIMESTAMPTZ);

    final TestWarehouse warehouse = new TestWarehouse();
    private Publisher publisher = Publisher.open(warehouse.destination);
    private Backlog backlog = publisher.resume(Backlog.EMPTY);
    private long sequence;

    TestStar() throws SQLException {}

    /** A table whose columns are written as in {@code id int, name text}. */
    static TargetTable table(String name, String columns, Modelling modelling) {
        return new TargetTable(
                name,
                Stream.of(columns.split(", "))
                        .map(column -> column.split(" "))
                        .map(column -> new TargetColumn(column[0], TYPES.get(column[1]), false))
                        .toList(),
                Optimization.NONE,
                GroupRules.NONE,
                modelling);
    }

    static TargetTable matched(TargetTable table, String column) {
        return new TargetTable(
                table.name(),
                table.columns(),
                Optimization.NONE,
                new GroupRules(new Consolidation(List.of(column), false, List.of("a", "b"), Map.of()), null),
                table.modelling());
    }

    /** A table of a model. */
    static TargetTable declared(DeclaredTable declared, GroupRules grouping, Modelling modelling) {
        return new TargetTable(
                declared.name(),
                declared.columns().stream()
                        .map(column -> new TargetColumn(column.name(), column.type(), false))
                        .toList(),
                Optimization.NONE,
                grouping,
                modelling,
                Routes.DEFAULT,
                declared,
                declared.columns().stream()
                        .map(column -> new TargetColumn(column.name(), column.incomingType(), false))
                        .toList());
    }

    static Modelling plain(String references) {
        return new Modelling(Modelling.Part.PLAIN, false, null, references(references), List.of(), List.of());
    }

    static Modelling dimension(boolean history, String references, String... flatten) {
        return new Modelling(
                Modelling.Part.DIMENSION, history, null, references(references), List.of(flatten), List.of());
    }

    /** Its time is a column, perhaps followed by the calendar's zone, or empty. */
    static Modelling fact(String time, String references, Rollup... rollups) {
        List<String> words = Splitter.on(' ').splitToList(time + " UTC");
        return new Modelling(
                Modelling.Part.FACT,
                false,
                time.isEmpty() ? null : new Modelling.Time(words.get(0), words.get(1), Map.of()),
                references(references),
                List.of(),
                List.of(rollups));
    }

    /** Each is a column and a table, perhaps followed by the key, and by the source in which b's rows look. */
    private static List<Modelling.Reference> references(String written) {
        return words(written).stream()
                .map(each -> each.split(" "))
                .map(each -> new Modelling.Reference(
                        each[0],
                        each[1],
                        each.length > 2 ? each[2] : null,
                        each.length > 3 ? Map.of("b", each[3]) : Map.of()))
                .toList();
    }

    /** Each measure is its aggregate, which also names it, and its argument if it has one. */
    static Rollup rollup(String name, String by, String measures, Rollup.Level... levels) {
        return new Rollup(
                name,
                words(by),
                List.of(levels),
                words(measures).stream()
                        .map(each -> each.split(" "))
                        .map(each -> new Rollup.Measure(
                                each[0],
                                Rollup.Aggregate.valueOf(each[0].toUpperCase(Locale.ROOT)),
                                each.length > 1 ? each[1] : null))
                        .toList());
    }

    private static List<String> words(String list) {
        return Splitter.on(", ").omitEmptyStrings().splitToList(list);
    }

    static Committable.Decided decided(TargetTable... tables) {
        List<Mapping> mappings = new ArrayList<>();
        for (TargetTable table : tables) {
            List<Binding> bindings = table.columns().stream()
                    .map(column ->
                            new Binding(table.slot(column.name()), column.name(), column.type(), Map.of(), List.of()))
                    .toList();
            Stream.of("a", "b")
                    .forEach(source -> mappings.add(mapping(
                            source, table.name(), bindings, i -> bindings.get(i).column())));
        }
        return Committable.Decided.of(new Catalog(1, List.of(tables), mappings, List.of()));
    }

    /** Its source schema is the same for any bindings of one length. */
    static Mapping mapping(String source, String table, List<Binding> bindings) {
        return mapping(source, table, bindings, i -> "c" + i);
    }

    private static Mapping mapping(String source, String table, List<Binding> bindings, IntFunction<String> name) {
        List<SourceColumn> columns = IntStream.range(0, bindings.size())
                .mapToObj(i -> new SourceColumn(
                        name.apply(i),
                        ColumnType.TEXT,
                        Notation.CANONICAL,
                        i == 0 ? SourceColumn.Role.KEY : SourceColumn.Role.VALUE,
                        ""))
                .toList();
        return new Mapping(SourceSchema.of(new TableId(source, table), columns, null), 1, table, bindings, false);
    }

    /** Puts a row of a source table such as {@code a.film}, committed at an hour. Its first cell is its key. */
    RowChange.Put put(String table, int hour, Object... cells) {
        return put(new RowId(table, cells[0].toString()), TableId.parse(table).name(), hour, cells);
    }

    RowChange.Put put(RowId id, String target, int hour, Object... cells) {
        return new RowChange.Put(
                id,
                target,
                Cells.of(Stream.of(cells)
                        .map(cell -> Objects.toString(cell, null))
                        .toList()),
                null,
                null,
                stamp(hour));
    }

    RowChange remove(String table, int hour, Object key) {
        return remove(new RowId(table, key.toString()), TableId.parse(table).name(), hour);
    }

    RowChange remove(RowId id, String target, int hour) {
        return new RowChange.Remove(id, target, stamp(hour));
    }

    static RowChange reconformed(RowChange change) {
        return restamped(
                change, new Stamp(change.stamp().sequence(), change.stamp().origin(), Stamp.Cause.RECONFORM));
    }

    /** As a rebuild sends the warehouse's own rows. */
    static RowChange adopted(RowChange change) {
        return restamped(change, new Stamp(change.stamp().sequence(), new Origin(0, 0, 0), Stamp.Cause.SOURCE));
    }

    private static RowChange restamped(RowChange change, Stamp stamp) {
        return change instanceof RowChange.Put put
                ? new RowChange.Put(put.id(), put.target(), put.cells(), null, null, stamp)
                : new RowChange.Remove(change.id(), ((RowChange.Remove) change).target(), stamp);
    }

    private Stamp stamp(int hour) {
        return new Stamp(
                ++sequence,
                new Origin(1, sequence, START.plus(Duration.ofHours(hour)).toEpochMilli() * 1000),
                Stamp.Cause.SOURCE);
    }

    void publish(RowChange... changes) throws SQLException {
        seal(List.of(warehouse.prepare(changes)));
        commit();
    }

    void publish(Committable first, RowChange... changes) throws SQLException {
        seal(changes.length == 0 ? List.of(first) : List.of(first, warehouse.prepare(changes)));
        commit();
    }

    void seal(List<Committable> committables) {
        backlog = backlog.seal(1, committables);
    }

    void commit() throws SQLException {
        backlog = publisher.publish(backlog, 1);
    }

    /** Restores the last checkpoint, perhaps after a commit of which the state has not heard. */
    void restart(boolean afterCommit) throws SQLException {
        if (afterCommit) {
            publisher.publish(backlog, 1);
        }
        publisher.close();
        publisher = Publisher.open(warehouse.destination);
        backlog = publisher.resume(backlog);
    }

    /** The sorted rows of a query, with bars between the values and nothing for NULL. */
    List<String> rows(String query) throws SQLException {
        return warehouse.column(
                "SELECT (SELECT string_agg(coalesce(value, ''), '|') FROM json_each_text(row_to_json(q))) COLLATE \"C\" FROM ("
                        + query + ") q ORDER BY 1");
    }

    /** A time as hours from {@link #START}. */
    static String hours(String time) {
        return "(extract(epoch FROM " + time + " - '" + START + "') / 3600)::integer";
    }

    @Override
    public void close() throws SQLException {
        publisher.close();
    }
}
