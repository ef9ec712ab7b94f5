package dev.tributary.operators.view.sql;

import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.value.Notation;
import java.util.ArrayList;
import java.util.List;

/** Finds the files that lack a column which a view reads. Files differ all the time, so that does not stop the job. */
public final class InputGaps {
    private InputGaps() {}

    /** A sentence for each such column and each header that lacks it. */
    public static List<String> notes(Catalog catalog) {
        List<String> notes = new ArrayList<>();
        for (Mapping mapping : catalog.mappings()) {
            ViewOrigin view = mapping.schema().view();
            for (ViewOrigin.Read read : view == null ? List.<ViewOrigin.Read>of() : view.reads()) {
                catalog.schemas().stream()
                        .filter(schema -> schema.table().equals(read.table()) && isOfFiles(schema))
                        .map(InputColumn::namesIn)
                        .filter(names -> !names.contains(read.column()))
                        .forEach(names -> notes.add("View " + mapping.schema().table() + " reads " + read.column()
                                + ", which some files of " + read.table() + " lack, so it is NULL in their rows."
                                + instead(names, view)));
            }
        }
        return notes.stream().distinct().toList();
    }

    private static boolean isOfFiles(SourceSchema schema) {
        return schema.columns().stream().anyMatch(column -> column.notation() instanceof Notation.Written);
    }

    private static String instead(List<String> names, ViewOrigin view) {
        List<String> unread = names.stream()
                .filter(name ->
                        view.reads().stream().noneMatch(read -> read.column().equals(name)))
                .toList();
        return unread.isEmpty() ? "" : " They have " + String.join(", ", unread) + ", which it does not read.";
    }
}
