package dev.tributary.operators.stage.source;

import dev.tributary.operators.source.capture.Capture;
import dev.tributary.operators.source.capture.ChunkQueue;
import dev.tributary.operators.source.capture.ChunkTask;
import dev.tributary.state.change.Change;
import dev.tributary.state.serializer.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.SourceReaderContext;

/** A reader that reads the chunks which the leader hands it. */
final class Worker implements ReaderRole, ChunkQueue {
    private final SourceReaderContext context;
    private final Capture<?> capture;
    private final Handoff handoff;
    private final BlockingQueue<ChunkTask> tasks = new LinkedBlockingQueue<>();
    private final List<ChunkTask.Report> emitted = new ArrayList<>();
    private final NavigableMap<Long, List<ChunkTask.Report>> byCheckpoint = new TreeMap<>();

    /** With a chunk to spare, it need not wait while the leader is busy. It asks for that late, so that each worker gets a first. */
    private boolean askedForSpare;

    Worker(SourceReaderContext context, Capture<?> capture, Handoff handoff) {
        this.context = context;
        this.capture = capture;
        this.handoff = handoff;
        ask();
    }

    private void ask() {
        context.sendSourceEventToCoordinator(new ReaderEvent.Ready(context.getIndexOfSubtask()));
    }

    @Override
    public void run() throws Exception {
        capture.work(this);
    }

    @Override
    public void hear(ReaderEvent event) {
        if (event instanceof ReaderEvent.Assigned assigned) {
            tasks.add(Json.read(assigned.task(), ChunkTask.class));
            if (!askedForSpare) {
                askedForSpare = true;
                ask();
            }
        }
    }

    @Override
    public Optional<ChunkTask> take(Duration patience) throws InterruptedException {
        return Optional.ofNullable(tasks.poll(patience.toMillis(), TimeUnit.MILLISECONDS));
    }

    @Override
    public void send(List<Change> rows) throws InterruptedException {
        handoff.put(new Handoff.Delivery(rows, () -> {}), () -> {});
    }

    @Override
    public void progress(ChunkTask.Report report) {
        context.sendSourceEventToCoordinator(new ReaderEvent.Reported(Json.write(report)));
    }

    @Override
    public void finish(ChunkTask.Report report) throws InterruptedException {
        handoff.put(
                new Handoff.Delivery(List.of(), () -> {
                    emitted.add(report);
                    ask();
                }),
                () -> {});
    }

    @Override
    public void barrier(long checkpoint) {
        byCheckpoint.put(checkpoint, List.copyOf(emitted));
        emitted.clear();
    }

    @Override
    public void completed(long checkpoint) {
        Map<Long, List<ChunkTask.Report>> durable = byCheckpoint.headMap(checkpoint, true);
        durable.values().stream().flatMap(List::stream).forEach(this::progress);
        durable.clear();
    }
}
