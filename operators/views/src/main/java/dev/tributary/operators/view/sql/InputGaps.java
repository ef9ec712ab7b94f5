package dev.tributary.operators.view.sql;

import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.value.Notation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the files, and the members of fleets, that lack a column which a view reads. */
public final class InputGaps {
    private InputGaps() {}

    /** A sentence for each such column, and each header or member that lacks it. */
    public static List<String> notes(Catalog catalog) {
        List<String> notes = new ArrayList<>();
        for (Mapping mapping : catalog.mappings()) {
            ViewOrigin view = mapping.schema().view();
            if (view != null) {
                List<SourceSchema> all = catalog.schemas().stream()
                        .filter(schema -> view.tables().contains(schema.table()) && !schema.isHeld())
                        .toList();
                InputTable.of(inUse(all), all, Set.of())
                        .forEach(table -> describe(mapping.schema().table(), view, table, notes));
            }
        }
        return notes.stream().distinct().toList();
    }

    /** Every header of a table's files, and the last schema of each member. */
    private static List<SourceSchema> inUse(List<SourceSchema> all) {
        Map<TableId, SourceSchema> last = new HashMap<>();
        all.forEach(schema -> last.put(schema.sender(), schema));
        return all.stream()
                .filter(schema -> isOfFiles(schema) || schema.equals(last.get(schema.sender())))
                .toList();
    }

    private static void describe(TableId name, ViewOrigin view, InputTable table, List<String> notes) {
        List<String> read = view.reads().stream()
                .filter(column -> column.table().equals(table.id()))
                .map(ViewOrigin.Read::column)
                .toList();
        for (SourceSchema schema : table.schemas()) {
            List<String> names = InputColumn.namesIn(schema);
            List<String> unread = names.stream()
                    .filter(other -> InputColumn.find(other, read) < 0)
                    .toList();
            for (String wanted : read) {
                InputColumn column = table.columns().get(wanted);
                if (column != null && column.indexIn(schema, names) < 0) {
                    notes.add("View " + name + " reads " + wanted + ", which is NULL in the rows of "
                            + (isOfFiles(schema) ? "some files of " + table.id() : schema.sender())
                            + ", because they lack it."
                            + (unread.isEmpty()
                                    ? ""
                                    : " They have " + String.join(", ", unread) + ", which it does not read."));
                }
            }
        }
    }

    private static boolean isOfFiles(SourceSchema schema) {
        return schema.columns().stream().anyMatch(column -> column.notation() instanceof Notation.Written);
    }
}
