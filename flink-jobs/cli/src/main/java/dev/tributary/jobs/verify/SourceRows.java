package dev.tributary.jobs.verify;

import dev.tributary.jobs.pipeline.Connectors;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.jobs.pipeline.Views;
import dev.tributary.operators.source.Connector;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.operators.view.sql.CompiledView;
import dev.tributary.operators.view.stage.LocalViews;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads every loaded table anew. The views are worked out from scratch, from that same reading. */
record SourceRows(Pipeline pipeline, Catalog catalog, Consumer<String> progress) {
    void send(Consumer<Change> sink) throws Exception {
        List<CompiledView> views = views();
        if (views.isEmpty()) {
            read(change -> {}, sink);
            return;
        }
        try (LocalViews local = new LocalViews(views, pipeline.rules().timezones())) {
            read(local::add, sink);
            progress.accept("Working out the views.");
            local.run(sink);
        }
    }

    private void read(Consumer<Change> all, Consumer<Change> loaded) throws Exception {
        Set<TableId> unloaded = catalog.unloaded().stream()
                .map(Mapping::schema)
                .filter(schema -> !schema.isView())
                .map(SourceSchema::table)
                .collect(Collectors.toSet());
        for (SourceSpec source : pipeline.sources()) {
            progress.accept("Reading " + source.name() + ".");
            connector(source).read(change -> {
                all.accept(change);
                if (isCompared(change, unloaded)) {
                    loaded.accept(change);
                }
            });
        }
    }

    /** What a source cannot read is in quarantine under its table's name, which may also be a view's. */
    private boolean isCompared(Change change, Set<TableId> unloaded) {
        if (change instanceof Change.OfRow row) {
            return !unloaded.contains(row.table()) || (row instanceof Change.Rejected && catalog.loadsView(row.table()));
        }
        return !unloaded.contains(
                change instanceof Change.Schema announced
                        ? announced.schema().table()
                        : change instanceof Change.OfTable wide ? wide.table() : null);
    }

    private List<CompiledView> views() {
        if (pipeline.rules().views().isEmpty()) {
            return List.of();
        }
        List<SourceSchema> current = pipeline.sources().stream()
                .flatMap(source -> connector(source).sample().stream())
                .map(Change.Schema::schema)
                .toList();
        return Views.compile(pipeline, current, catalog.schemas()).stream()
                .filter(view -> catalog.loadsView(view.id()))
                .toList();
    }

    private Connector connector(SourceSpec source) {
        return Connectors.of(source, pipeline).withKnownSchemas(catalog.schemas());
    }
}
