package dev.tributary.operators.view.stage;

import com.google.common.base.Throwables;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.operators.CodeGenOperatorFactory;

/** Runs one of Flink SQL's operators for expressions, which have no state, and sends a row that it fails on to the failures. */
final class GuardedExpressions extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<RowData, RowData> {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_REASON = 300;

    private final CodeGenOperatorFactory<RowData> factory;
    private final RowText input;
    private transient OneInputStreamOperator<RowData, RowData> expressions;
    private transient RowOutput results;

    GuardedExpressions(CodeGenOperatorFactory<RowData> factory, RowText input) {
        this.factory = factory;
        this.input = input;
    }

    @Override
    public void open() throws Exception {
        super.open();
        results = new RowOutput(output);
        factory.setProcessingTimeService(getProcessingTimeService());
        expressions = factory.createStreamOperator(new StreamOperatorParameters<>(
                getContainingTask(), getOperatorConfig(), results, this::getProcessingTimeService, null, null));
        expressions.open();
    }

    @Override
    public void processElement(StreamRecord<RowData> element) throws Exception {
        RowData row = element.getValue();
        boolean added = RowText.isAdded(row);
        long time = element.getTimestamp();
        results.causedBy(element);
        try {
            expressions.processElement(element);
        } catch (Exception e) {
            if (results.isSending()) {
                throw e;
            }
            Throwable cause = Throwables.getRootCause(e);
            String why = cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
            String reason = "An expression of the view failed: " + StringUtils.abbreviate(why, LONGEST_REASON);
            output.collect(
                    ResultChange.FAILURES,
                    new StreamRecord<>(
                            ResultChange.failure(
                                    input.type().getFieldNames(),
                                    input.cells(row).values(),
                                    reason,
                                    added),
                            time));
        }
    }

    @Override
    public void close() throws Exception {
        super.close();
        if (expressions != null) {
            expressions.close();
        }
    }
}
