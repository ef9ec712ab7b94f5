package dev.tributary.operators.match;

import dev.tributary.operators.mask.MaskKey;
import dev.tributary.operators.profile.Profiler;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Notation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A made-up source table. A column named {@code weight#3} has the lineage 3. */
final class Sample {
    private static final Redactor REDACTOR = new Redactor(new MaskKey("a secret of some length"));

    private final TableId table;
    private final List<SourceColumn> columns = new ArrayList<>();
    private final List<IntFunction<?>> values = new ArrayList<>();
    private final Map<String, TableId> references = new HashMap<>();
    private int rows = 200;
    private String timezone;

    Sample(String table) {
        int dot = table.indexOf('.');
        this.table = new TableId(table.substring(0, dot), table.substring(dot + 1));
    }

    Sample rows(int count) {
        rows = count;
        return this;
    }

    Sample timezone(String zone) {
        timezone = zone;
        return this;
    }

    Sample key(String name) {
        return add(name, ColumnType.INTEGER, SourceColumn.Role.KEY, row -> row + 1);
    }

    Sample reference(String name, String target) {
        references.put(name, new TableId(table.source(), target));
        return reference(name);
    }

    Sample reference(String name) {
        return add(name, ColumnType.INTEGER, SourceColumn.Role.REFERENCE, row -> row % 40 + 1);
    }

    /** Whole numbers, spread evenly from {@code least} up to {@code bound}. */
    Sample numbers(String name, int least, int bound) {
        return column(name, ColumnType.INTEGER, row -> least + row * 37 % (bound - least));
    }

    Sample words(String name, String... words) {
        return column(name, ColumnType.TEXT, row -> words[row % words.length]);
    }

    Sample column(String name, ColumnType type, IntFunction<?> value) {
        return add(name, type, SourceColumn.Role.VALUE, value);
    }

    /** Gives the last column a comment. */
    Sample comment(String comment) {
        SourceColumn last = columns.remove(columns.size() - 1);
        columns.add(new SourceColumn(last.name(), last.type(), last.notation(), last.role(), comment));
        return this;
    }

    /** Gives the last column a unit, as a file's row of units does. */
    Sample unit(String unit) {
        SourceColumn last = columns.remove(columns.size() - 1);
        columns.add(new SourceColumn(last.name(), last.type(), last.notation(), last.role(), "", "", unit));
        return this;
    }

    private Sample add(String name, ColumnType type, SourceColumn.Role role, IntFunction<?> value) {
        String[] parts = name.split("#", -1);
        columns.add(new SourceColumn(parts[0], type, Notation.CANONICAL, role, "", parts.length > 1 ? parts[1] : ""));
        values.add(value);
        return this;
    }

    TableProfile profile() {
        return REDACTOR.redact(clearProfile());
    }

    TableProfile clearProfile() {
        List<Cells> sample = IntStream.range(0, rows)
                .mapToObj(row -> Cells.of(values.stream()
                        .map(value -> Objects.toString(value.apply(row), null))
                        .toList()))
                .toList();
        return Profiler.profile(new Change.Schema(SourceSchema.of(table, columns, timezone), sample))
                .referring(references);
    }
}
