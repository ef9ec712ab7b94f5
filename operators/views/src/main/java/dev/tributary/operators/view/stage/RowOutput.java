package dev.tributary.operators.view.stage;

import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.OutputTag;

/** The output of one of Flink SQL's operators. It gives each row the commit time of the change that has caused it. */
final class RowOutput implements Output<StreamRecord<RowData>> {
    private final Output<StreamRecord<RowData>> next;
    private long stamp;
    private boolean sending;

    RowOutput(Output<StreamRecord<RowData>> next) {
        this.next = next;
    }

    void causedBy(StreamRecord<RowData> change) {
        stamp = change.getTimestamp();
    }

    /** Whether a row is with the next operators, so that a failure is theirs. */
    boolean isSending() {
        return sending;
    }

    @Override
    public void collect(StreamRecord<RowData> row) {
        row.setTimestamp(stamp);
        sending = true;
        next.collect(row);
        sending = false;
    }

    @Override
    public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {}

    @Override
    public void emitWatermark(Watermark mark) {}

    @Override
    public void emitWatermark(WatermarkEvent mark) {}

    @Override
    public void emitWatermarkStatus(WatermarkStatus status) {}

    @Override
    public void emitLatencyMarker(LatencyMarker marker) {}

    @Override
    public void emitRecordAttributes(RecordAttributes attributes) {}

    @Override
    public void close() {}
}
