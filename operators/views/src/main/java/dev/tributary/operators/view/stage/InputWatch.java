package dev.tributary.operators.view.stage;

import dev.tributary.operators.view.sql.CompiledView;
import dev.tributary.operators.view.sql.InputColumn;
import dev.tributary.operators.view.sql.InputTable;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.row.Routed;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.Collector;

/**
 * Stops the job when a table changes in a way that its views cannot follow, before anything after that is published. A lost column
 * would be NULL to a view, and a filter on it would empty the warehouse's table. It sends nothing.
 *
 * @param known the schemas that the views were compiled with
 * @param senders their tables, and their members of fleets. A new member may lack a column.
 */
record InputWatch(List<Need> needs, Set<Long> known, Set<String> senders) implements FlatMapFunction<Change, Routed> {
    /** The columns that a view reads of a table, and the key that it relies on, if any. */
    record Need(String view, String table, List<String> columns, List<String> key) implements Serializable {}

    /** It watches the tables of these sources. */
    static InputWatch of(List<CompiledView> views, Set<String> sources, List<SourceSchema> known) {
        List<Need> needs = new ArrayList<>();
        for (CompiledView view : views) {
            for (TableId table : view.tables()) {
                if (sources.contains(table.source())) {
                    List<String> columns = view.inputs().stream()
                            .filter(column -> column.table().equals(table))
                            .map(InputColumn::name)
                            .toList();
                    needs.add(new Need(
                            view.id().toString(),
                            table.toString(),
                            columns,
                            view.inputKeys().getOrDefault(table, List.of())));
                }
            }
        }
        return new InputWatch(
                needs,
                known.stream().map(SourceSchema::id).collect(Collectors.toSet()),
                known.stream().map(schema -> schema.sender().toString()).collect(Collectors.toSet()));
    }

    @Override
    public void flatMap(Change change, Collector<Routed> out) {
        if (change instanceof Change.Schema announced
                && !known.contains(announced.schema().id())) {
            needs.stream()
                    .filter(need ->
                            need.table().equals(announced.schema().table().toString()))
                    .forEach(need -> check(need, announced.schema()));
        }
    }

    private void check(Need need, SourceSchema schema) {
        List<String> names = InputColumn.namesIn(schema);
        for (String column : need.columns()) {
            if (!names.contains(column) && senders.contains(schema.sender().toString())) {
                throw stop(
                        need,
                        schema,
                        "no longer has the column " + column + ".\n"
                                + (schema.captures().isEmpty()
                                        ? "Edit the view, and run the pipeline again."
                                        : "Run the pipeline again. It follows a rename, and otherwise takes NULL and says so."));
            }
        }
        if (!need.key().isEmpty() && !need.key().equals(InputTable.keyOf(schema))) {
            throw stop(need, schema, "has another key.\nRun the pipeline again, which plans the view anew.");
        }
    }

    private static RuntimeException stop(Need need, SourceSchema schema, String why) {
        return new SuppressRestartsException(new Refusal("Cannot keep view " + need.view() + " current: "
                + schema.sender() + " " + why + " Nothing is lost meanwhile."));
    }
}
