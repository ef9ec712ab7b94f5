package dev.tributary.benchmarks.speed;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Does the untimed work around a run, such as making and summing twenty tables, side by side. */
final class AllCores {
    private static final ExecutorService POOL = Executors.newWorkStealingPool();

    private AllCores() {}

    /** The results, in the order of the tasks. */
    static <T> List<T> call(List<Callable<T>> tasks) throws InterruptedException, ExecutionException {
        List<T> results = new ArrayList<>();
        for (Future<T> result : POOL.invokeAll(tasks)) {
            results.add(result.get());
        }
        return results;
    }
}
