package dev.tributary.operators.stage.link;

import dev.tributary.state.link.FitProgress;
import dev.tributary.state.link.LinkPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** When a table that has a model is fitted again, to see whether a clearly better one comes of it. */
final class FitSchedule {
    /** The table has grown or shrunk by this factor. */
    private static final double GROWTH = 1.5;
    /** A table that keeps its size is fitted at most this often, however fast its rows change. */
    private static final Duration PAUSE = Duration.ofHours(1);

    private FitSchedule() {}

    static boolean isDue(FitProgress progress, LinkPlan plan, Instant now) {
        FitProgress.Fit last = progress.last();
        if (last == null
                || !last.columns().equals(plan.columns())
                || !last.rows().keySet().containsAll(progress.rows().keySet())) {
            return true;
        }
        long rows = sum(progress.rows());
        long then = sum(last.rows());
        return Math.max(rows, then) >= GROWTH * Math.min(rows, then)
                || (progress.changes() >= rows
                        && now.isAfter(Instant.ofEpochMilli(last.epochMillis()).plus(PAUSE)));
    }

    private static long sum(Map<String, Long> rows) {
        return rows.values().stream().mapToLong(Long::longValue).sum();
    }
}
