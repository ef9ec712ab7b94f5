package dev.tributary.operators.stage;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/**
 * An operator that computes on a thread of its own, one task at a time, so that records and barriers
 * never wait. Everything but the computation itself happens on the task thread.
 */
public abstract class BackgroundOperator<T> extends AbstractStreamOperator<T> {
    private static final long serialVersionUID = 1L;

    /** Runs in the background, and returns what the task thread is to do with the result. */
    protected interface Computation extends Callable<ThrowingRunnable<Exception>> {}

    private transient Map<String, SupplierWithException<Computation, Exception>> waiting;
    private transient MailboxExecutor mailbox;
    private transient @Nullable ExecutorService thread;
    private transient boolean busy;

    @Override
    public void open() throws Exception {
        super.open();
        waiting = new LinkedHashMap<>();
        mailbox = getContainingTask()
                .getMailboxExecutorFactory()
                .createExecutor(getOperatorConfig().getChainIndex());
        thread = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat("training-%d")
                .build());
    }

    /**
     * Queues a task, in the place of one for the same table that has not started.
     *
     * @param task called on the task thread when its turn comes, so it may read state
     */
    protected final void submit(String table, SupplierWithException<Computation, Exception> task) throws Exception {
        waiting.put(table, task);
        startNext();
    }

    protected final void emit(T value) {
        output.collect(new StreamRecord<>(value));
    }

    private void startNext() throws Exception {
        if (busy || waiting.isEmpty() || thread == null) {
            return;
        }
        String table = waiting.keySet().iterator().next();
        Computation computation = requireNonNull(waiting.remove(table)).get();
        busy = true;
        thread.execute(() -> compute(table, computation));
    }

    private void compute(String table, Computation computation) {
        ThrowingRunnable<Exception> outcome;
        try {
            outcome = computation.call();
        } catch (Exception | Error e) {
            outcome = () -> {
                throw new IllegalStateException("Cannot train a model for table " + table, e);
            };
        }
        deliver(outcome);
    }

    private void deliver(ThrowingRunnable<Exception> outcome) {
        try {
            mailbox.execute(
                    () -> {
                        if (thread != null) {
                            outcome.run();
                            busy = false;
                            startNext();
                        }
                    },
                    "training result");
        } catch (RejectedExecutionException e) {
            LOG.debug("The task ended before its training did; the next start trains again.", e);
        }
    }

    @Override
    public void finish() throws Exception {
        stop();
        super.finish();
    }

    @Override
    public void close() throws Exception {
        stop();
        super.close();
    }

    private void stop() {
        if (thread != null) {
            thread.shutdownNow();
            thread = null;
        }
    }
}
