package dev.tributary.jobs.size;

import dev.tributary.operators.source.Connector;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the first rows of each of a source's tables, and times their arrival. */
final class Sampling {
    private final Catalog catalog;
    private final Allowance allowance;
    private final Map<Long, Mapping> mappings = new HashMap<>();
    private final Map<TableId, Arrivals> tables = new LinkedHashMap<>();
    private long last = System.nanoTime();

    /** What may be kept of each table. */
    record Allowance(int rows, long bytes) {}

    private static final class Arrivals {
        final List<Change.Upsert> kept = new ArrayList<>();
        long keptBytes;
        long rows;
        long openingNanos;
        long streamingNanos;
    }

    private Sampling(Catalog catalog, Allowance allowance) {
        this.catalog = catalog;
        this.allowance = allowance;
    }

    static List<Sample> of(Connector source, Catalog catalog, Allowance allowance) throws Exception {
        Sampling sampling = new Sampling(catalog, allowance);
        Map<TableId, Long> totals = source.skim(allowance.rows(), sampling::add);
        List<Sample> samples = new ArrayList<>();
        sampling.tables.forEach((table, seen) -> {
            long total = Math.max(seen.rows, totals.getOrDefault(table, 0L));
            double nanos = seen.openingNanos + (double) seen.streamingNanos * total / seen.rows;
            if (!seen.kept.isEmpty()) {
                samples.add(new Sample(table, seen.kept, sampling.mappings, total, nanos / 1e9));
            }
        });
        return samples;
    }

    private void add(Change change) {
        if (change instanceof Change.Schema announced) {
            catalog.byNames(announced.schema())
                    .filter(mapping -> !catalog.loadsView(mapping.schema().table()))
                    .ifPresent(mapping -> mappings.put(announced.schema().id(), mapping));
        } else if (change instanceof Change.Upsert upsert) {
            Arrivals table = tables.computeIfAbsent(upsert.table(), id -> new Arrivals());
            long now = System.nanoTime();
            if (table.rows++ == 0) {
                table.openingNanos = now - last;
            } else {
                table.streamingNanos += now - last;
            }
            last = now;
            if (table.kept.size() < allowance.rows()
                    && table.keptBytes < allowance.bytes()
                    && mappings.containsKey(upsert.row().schemaId())) {
                table.kept.add(upsert);
                table.keptBytes += upsert.row().cells().bytes().length;
            }
        }
    }
}
