package dev.tributary.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Records the processor time that all processes of this Linux machine use, so that it can be read for a past span. */
final class ProcessorClock implements AutoCloseable {
    private static final Path STAT = Path.of("/proc/stat");
    private static final long EVERY_MILLIS = 50;
    private static final double TICKS_A_SECOND = 100;
    /** On the file's first line: user, nice, system, interrupts and soft interrupts. */
    private static final List<Integer> BUSY = List.of(1, 2, 3, 6, 7);

    private final NavigableMap<Double, Double> readings = new ConcurrentSkipListMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> reading = timer.scheduleAtFixedRate(this::read, 0, EVERY_MILLIS, TimeUnit.MILLISECONDS);

    /** The span's ends are in seconds since 1970. Where the machine has no such file, the answer is NaN. */
    double between(double start, double end) {
        return reading.isDone() ? Double.NaN : at(end) - at(start);
    }

    private double at(double time) {
        return requireNonNull(readings.floorEntry(time)).getValue();
    }

    private void read() {
        try (BufferedReader lines = Files.newBufferedReader(STAT)) {
            List<String> fields = Splitter.on(' ').omitEmptyStrings().splitToList(lines.readLine());
            readings.put(
                    System.currentTimeMillis() / 1e3,
                    BUSY.stream().map(fields::get).mapToLong(Long::parseLong).sum() / TICKS_A_SECOND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
