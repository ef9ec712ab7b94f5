package dev.tributary.operators.view.sql;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.change.TableId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/**
 * The connector that a view is planned against. It reads and writes nothing: the job puts the row store in the place of each
 * {@link Scan}, and takes the stream ahead of the sink.
 */
public final class PlaceholderTables implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    private static final String IDENTIFIER = "tributary-placeholder";
    static final ConfigOption<String> TABLE =
            ConfigOptions.key("table").stringType().noDefaultValue();

    static Map<String, String> options(TableId table) {
        return Map.of("connector", IDENTIFIER, TABLE.key(), table.toString());
    }

    @Override
    public String factoryIdentifier() {
        return IDENTIFIER;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of(TABLE);
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        return new Source(
                TableId.parse(
                        requireNonNull(context.getCatalogTable().getOptions().get(TABLE.key()))),
                context.getPhysicalRowDataType());
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        return new Sink();
    }

    /** Where the rows of a table enter a view, with just the columns that it needs. */
    public static final class Scan extends Transformation<RowData> {
        private final TableId table;
        private final RowType columns;

        private Scan(TableId table, RowType columns) {
            super(table.toString(), InternalTypeInfo.of(columns), 1);
            this.table = table;
            this.columns = columns;
        }

        public TableId table() {
            return table;
        }

        public RowType columns() {
            return columns;
        }

        @Override
        protected List<Transformation<?>> getTransitivePredecessorsInternal() {
            return List.of(this);
        }

        @Override
        public List<Transformation<?>> getInputs() {
            return List.of();
        }
    }

    private static final class Source implements ScanTableSource, SupportsProjectionPushDown, DataStreamScanProvider {
        private final TableId table;
        private DataType row;

        Source(TableId table, DataType row) {
            this.table = table;
            this.row = row;
        }

        @Override
        public ChangelogMode getChangelogMode() {
            return ChangelogMode.all();
        }

        @Override
        public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
            return this;
        }

        @Override
        public DataStream<RowData> produceDataStream(ProviderContext context, StreamExecutionEnvironment env) {
            return new DataStream<>(env, new Scan(table, (RowType) row.getLogicalType()));
        }

        @Override
        public boolean isBounded() {
            return false;
        }

        @Override
        public boolean supportsNestedProjection() {
            return false;
        }

        @Override
        public void applyProjection(int[][] fields, DataType produced) {
            row = produced;
        }

        @Override
        public DynamicTableSource copy() {
            return new Source(table, row);
        }

        @Override
        public String asSummaryString() {
            return table.toString();
        }
    }

    /** It asks for the old row of every update, so that the result is a plain sum of added and removed rows. */
    private record Sink() implements DynamicTableSink, DataStreamSinkProvider {
        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return ChangelogMode.all();
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
            return this;
        }

        @Override
        public DataStreamSink<?> consumeDataStream(ProviderContext context, DataStream<RowData> rows) {
            return rows.sinkTo(new DiscardingSink<>());
        }

        @Override
        public DynamicTableSink copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return IDENTIFIER;
        }
    }
}
