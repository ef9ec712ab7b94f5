package dev.tributary.operators.view.stage;

import com.google.common.base.Throwables;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.operators.CodeGenOperatorFactory;
import org.apache.flink.util.OutputTag;

/** Runs one of Flink SQL's operators for expressions, which have no state, and sends a row that it fails on to the failures. */
final class GuardedExpressions extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<RowData, RowData> {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_REASON = 300;

    private final CodeGenOperatorFactory<RowData> factory;
    private final RowText input;
    private transient OneInputStreamOperator<RowData, RowData> expressions;
    /** Whether a result is with the next operators, whose failures are not the row's. */
    private transient boolean sending;

    GuardedExpressions(CodeGenOperatorFactory<RowData> factory, RowText input) {
        this.factory = factory;
        this.input = input;
    }

    @Override
    public void open() throws Exception {
        super.open();
        factory.setProcessingTimeService(getProcessingTimeService());
        expressions = factory.createStreamOperator(new StreamOperatorParameters<>(
                getContainingTask(), getOperatorConfig(), new Results(), this::getProcessingTimeService, null, null));
        expressions.open();
    }

    @Override
    public void processElement(StreamRecord<RowData> element) throws Exception {
        RowData row = element.getValue();
        boolean added = RowText.isAdded(row);
        try {
            expressions.processElement(element);
        } catch (Exception e) {
            if (sending) {
                throw e;
            }
            Throwable cause = Throwables.getRootCause(e);
            String why = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
            String reason = "An expression of the view failed: " + StringUtils.abbreviate(why, LONGEST_REASON);
            output.collect(
                    ResultChange.FAILURES,
                    new StreamRecord<>(ResultChange.failure(
                            input.type().getFieldNames(), input.cells(row).values(), reason, added)));
        }
    }

    @Override
    public void close() throws Exception {
        super.close();
        if (expressions != null) {
            expressions.close();
        }
    }

    /** Expressions send nothing but rows. This operator passes everything else on by itself. */
    private final class Results implements Output<StreamRecord<RowData>> {
        @Override
        public void collect(StreamRecord<RowData> result) {
            sending = true;
            output.collect(result);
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
}
