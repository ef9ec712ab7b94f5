package dev.tributary.operators.view.stage;

import dev.tributary.state.row.FeedSignal;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.io.GenericInputSplit;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.operators.values.ValuesInputFormat;

/**
 * Sends the rows of a {@code VALUES} list once, ahead of the first barrier. Flink's own source for them would finish, and a job
 * with finished operators cannot be restored into an edited graph. Its input only brings it the barriers.
 */
final class ConstantRows extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<FeedSignal, RowData> {
    private static final long serialVersionUID = 1L;

    private final ValuesInputFormat rows;
    private transient ListState<Boolean> sent;

    ConstantRows(ValuesInputFormat rows) {
        this.rows = rows;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        sent = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("sent", Types.BOOLEAN));
    }

    @Override
    public void processElement(StreamRecord<FeedSignal> element) {}

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
        super.prepareSnapshotPreBarrier(checkpointId);
        sendOnce();
    }

    @Override
    public void finish() throws Exception {
        sendOnce();
        super.finish();
    }

    private void sendOnce() throws Exception {
        if (!sent.get().iterator().hasNext()) {
            rows.setRuntimeContext(getRuntimeContext());
            rows.open(new GenericInputSplit(0, 1));
            while (!rows.reachedEnd()) {
                output.collect(new StreamRecord<>(rows.nextRecord(null)));
            }
            sent.update(List.of(true));
        }
    }
}
