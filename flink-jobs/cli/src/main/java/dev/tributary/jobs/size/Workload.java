package dev.tributary.jobs.size;

import dev.tributary.jobs.pipeline.Connectors;
import dev.tributary.jobs.pipeline.Pipeline;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.operators.sql.Sql;
import dev.tributary.operators.warehouse.postgres.ledger.Ledgers;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The initial load, scaled up from its samples.
 *
 * @param sampledRows how many rows the stages were timed on
 */
public record Workload(List<Table> tables, long sampledRows) {
    private static final int SAMPLED_ROWS = 100_000;
    private static final int FEWEST_ROWS_OF_A_TABLE = 1000;
    private static final long SAMPLED_BYTES = 128 << 20;
    private static final int WARM_UP_ROWS = 300_000;
    private static final int MOST_WARM_UPS = 3;

    /** The seconds that each stage would take for all of a source table, if it ran alone and in one thread. */
    public record Table(TableId id, long rows, Seconds seconds, long stateBytes, long warehouseBytes) {}

    /** By stage. */
    public record Seconds(double read, double store, double write, double publish) {}

    /** It changes nothing in the sources or the warehouse. */
    public static Workload measure(Pipeline pipeline, Catalog catalog, Destination main) throws Exception {
        int count = Math.max(1, catalog.sourceTables().size());
        Sampling.Allowance allowance =
                new Sampling.Allowance(Math.max(FEWEST_ROWS_OF_A_TABLE, SAMPLED_ROWS / count), SAMPLED_BYTES / count);
        List<Table> tables = new ArrayList<>();
        long sampled = 0;
        long warmedUp = 0;
        try (Ledgers warehouses = new Ledgers(main)) {
            for (SourceSpec source : pipeline.sources()) {
                for (Sample sample : Sampling.of(
                        Connectors.of(source, pipeline).withKnownSchemas(catalog.schemas()), catalog, allowance)) {
                    warmedUp += warmUp(sample, WARM_UP_ROWS - warmedUp);
                    TargetTable target = catalog.table(
                                    catalog.mappingsOf(sample.table()).get(0).target())
                            .orElseThrow();
                    // A sample goes nowhere that its table's rows would not.
                    Destination warehouse = main.all().stream()
                            .filter(each -> target.warehouses().contains(each.warehouse()))
                            .findFirst()
                            .orElseThrow();
                    tables.add(measure(sample, target.incoming(), warehouses.connection(warehouse)));
                    sampled += sample.rows().size();
                }
            }
        } catch (SQLException e) {
            throw new Refusal("Cannot measure the load: " + Sql.message(e) + ".", e);
        }
        return new Workload(tables, sampled);
    }

    /**
     * Runs rows through the stages untimed, so that the JIT compiler's work is not measured. Returns how many rows it
     * ran.
     */
    private static long warmUp(Sample sample, long wanted) throws Exception {
        long rows = 0;
        for (int pass = 0; pass < MOST_WARM_UPS && rows < wanted; pass++) {
            StoreProbe.run(sample);
            rows += sample.rows().size();
        }
        return rows;
    }

    private static Table measure(Sample sample, TargetTable target, Connection connection) throws Exception {
        StoreProbe.Result store = StoreProbe.run(sample);
        WarehouseProbe.Result load = store.puts().isEmpty()
                ? new WarehouseProbe.Result(0, 0, 0)
                : WarehouseProbe.run(connection, target, store.puts());
        double scale = (double) sample.total() / sample.rows().size();
        return new Table(
                sample.table(),
                sample.total(),
                new Seconds(
                        sample.readSeconds(),
                        scale * store.seconds(),
                        scale * load.writeSeconds(),
                        scale * load.publishSeconds()),
                Math.round(scale * store.stateBytes()),
                Math.round(scale * load.bytes()));
    }

    Seconds seconds() {
        return new Seconds(
                sum(table -> table.seconds().read()),
                sum(table -> table.seconds().store()),
                sum(table -> table.seconds().write()),
                sum(table -> table.seconds().publish()));
    }

    double sum(ToDoubleFunction<Table> figure) {
        return tables.stream().mapToDouble(figure).sum();
    }
}
