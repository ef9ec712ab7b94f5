package dev.tributary.operators.source;

import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.capture.ChunkQueue;
import dev.tributary.operators.source.capture.ChunkTask;
import dev.tributary.state.change.Change;
import dev.tributary.state.serializer.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** A source's second reader, on a thread of its own, outside any job. */
public final class TestWorker implements ChunkQueue {
    /** The tasks that it has been given. */
    public final List<ChunkTask> assigned = new CopyOnWriteArrayList<>();

    /** It takes one of these before each task. */
    public final Semaphore permits;

    final BlockingQueue<ChunkTask.Report> reports = new LinkedBlockingQueue<>();
    private final BlockingQueue<ChunkTask> tasks = new LinkedBlockingQueue<>();
    private volatile boolean idle = true;
    private BlockingQueue<Object> sent;

    public TestWorker(int permits) {
        this.permits = new Semaphore(permits);
    }

    void run(Capture<?> capture, BlockingQueue<Object> out) {
        sent = out;
        try {
            capture.work(this);
        } catch (Exception e) {
            out.add(e);
        }
    }

    boolean isIdle() {
        return idle;
    }

    void assign(ChunkTask task) {
        idle = false;
        assigned.add(task);
        tasks.add(Json.read(Json.write(task), ChunkTask.class));
    }

    @Override
    public Optional<ChunkTask> take(Duration patience) throws InterruptedException {
        ChunkTask task = tasks.take();
        permits.acquire();
        return Optional.of(task);
    }

    @Override
    public void send(List<Change> rows) {
        sent.addAll(rows);
    }

    @Override
    public void progress(ChunkTask.Report report) {
        reports.add(Json.read(Json.write(report), ChunkTask.Report.class));
    }

    @Override
    public void finish(ChunkTask.Report report) {
        progress(report);
        idle = true;
    }
}
