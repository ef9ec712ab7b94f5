package dev.tributary.operators.view.stage;

import org.apache.flink.runtime.execution.SuppressRestartsException;
import dev.tributary.state.row.Routed;
import dev.tributary.operators.view.sql.CompiledView;
import dev.tributary.operators.view.sql.InputColumn;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.util.Collector;

/**
 * Stops the job when a table loses a column that a view reads, before anything that follows is published. To the view it would
 * be NULL, and a filter on it would empty the warehouse's table. It sends nothing.
 *
 * @param known the schemas that the views were compiled with
 */
record LostColumns(List<Need> needs, Set<Long> known) implements FlatMapFunction<Change, Routed> {
    record Need(String view, String table, String column) implements Serializable {}

    /** It watches the tables of these sources. */
    static LostColumns of(List<CompiledView> views, Set<String> sources, List<SourceSchema> known) {
        return new LostColumns(
                views.stream()
                        .flatMap(view -> view.inputs().stream()
                                .filter(column -> sources.contains(column.table().source()))
                                .map(column ->
                                        new Need(view.id().toString(), column.table().toString(), column.name())))
                        .toList(),
                known.stream().map(SourceSchema::id).collect(Collectors.toSet()));
    }

    @Override
    public void flatMap(Change change, Collector<Routed> out) {
        if (change instanceof Change.Schema announced && !known.contains(announced.schema().id())) {
            SourceSchema schema = announced.schema();
            List<String> names = InputColumn.namesIn(schema);
            for (Need need : needs) {
                if (need.table().equals(schema.table().toString()) && !names.contains(need.column())) {
                    throw new SuppressRestartsException(new Refusal("Cannot keep view " + need.view() + " current: " + need.table()
                            + " no longer has the column " + need.column()
                            + ".\nEdit the view and run the pipeline again. Nothing is lost meanwhile."));
                }
            }
        }
    }
}
