package dev.tributary.jobs.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.tributary.operators.link.LinkFitter;
import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.source.files.CsvTable;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Files as the linker reads them. Each is a source, named after the file.
 *
 * @param rows in the order of the files and of their lines
 * @param notes what a files source would say about the files
 */
public record LinkInput(List<LinkColumn> columns, List<LinkRow> rows, List<String> notes) {
    /** @param id the column that identifies a row within its file. It is not compared. */
    public static LinkInput read(List<Path> files, String id) {
        LinkInput input = new LinkInput(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Map<String, Path> sources = new HashMap<>();
        Map<List<String>, Integer> firstSlots = new HashMap<>();
        for (Path file : files) {
            CsvTable table = CsvTable.read(file);
            String source = table.schema().table().name();
            Path namesake = sources.put(source, file);
            if (namesake != null) {
                throw new Refusal("Cannot link " + namesake + " and " + file + ": both would be the source " + source
                        + ". Rename one.");
            }
            List<SourceColumn> columns = table.schema().columns();
            int key = position(columns, id, file);
            List<String> header = columns.stream().map(SourceColumn::name).toList();
            // Files with one header share their columns, unless it only numbers them. The fit aligns all others.
            boolean numbered = header.stream()
                            .filter(CharMatcher.inRange('0', '9')::matchesAnyOf)
                            .count()
                    >= header.size() - 1;
            int first = firstSlots.computeIfAbsent(
                    numbered ? List.of(source) : header, any -> input.addColumns(columns, key));
            input.addRows(table, file, key, first);
            input.notes.addAll(table.notes());
        }
        return input;
    }

    public LinkModel fit() {
        return LinkFitter.fit(columns, rows, new Ontology(BuiltIn.concepts(List.of()), List.of()));
    }

    /** Returns the slot of the first. */
    private int addColumns(List<SourceColumn> added, int key) {
        int first = columns.size();
        for (int i = 0; i < added.size(); i++) {
            if (i != key) {
                // Another file with this header may hold the column in another type, so its values must tell.
                Kind kind = added.get(i).type().kind();
                columns.add(new LinkColumn(
                        added.get(i).name(), columns.size(), kind.isNumeric() ? kind : Kind.TEXT, false, false));
            }
        }
        return first;
    }

    private void addRows(CsvTable table, Path file, int key, int firstSlot) {
        String name = table.schema().columns().get(key).name();
        Set<String> ids = new HashSet<>();
        for (Cells cells : table.rows()) {
            List<@Nullable String> values = new ArrayList<>(Collections.nCopies(firstSlot, null));
            values.addAll(cells.values());
            String id = values.remove(firstSlot + key);
            if (id == null || !ids.add(id)) {
                throw new Refusal("Cannot link " + file + ": its row " + (ids.size() + 1)
                        + (id == null ? " has no " + name : " repeats the " + name + " " + id)
                        + ". Name a column with a different value in each row as --id.");
            }
            rows.add(new LinkRow(new RowId(table.schema().table().name(), id), values));
        }
    }

    private static int position(List<SourceColumn> columns, String id, Path file) {
        int exact = Iterables.indexOf(columns, column -> column.name().equals(id));
        int position = exact >= 0
                ? exact
                : Iterables.indexOf(columns, column -> column.name().equalsIgnoreCase(id.strip()));
        if (position < 0) {
            throw new Refusal("Cannot link " + file + ": it has no column " + id + ". Name one of these as --id: "
                    + columns.stream().map(SourceColumn::name).collect(joining(", ")) + ".");
        }
        return position;
    }
}
