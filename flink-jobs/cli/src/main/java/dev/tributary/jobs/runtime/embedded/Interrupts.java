package dev.tributary.jobs.runtime.embedded;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/**
 * Turns Ctrl-C and SIGTERM into a request to stop, while it is open. A second signal ends the process at
 * once, which the next run recovers from.
 *
 * <p>A shutdown hook would not do: Flink's own hooks delete its working files while the last checkpoint
 * still needs them. {@code sun.misc.Signal} is the JDK's only other way, and javac warns unless it is
 * reached by reflection.
 */
public final class Interrupts implements AutoCloseable {
    private static final int INTERRUPTED = 130;

    private final CountDownLatch requested = new CountDownLatch(1);
    private final Map<String, Object> previous = new HashMap<>();

    private Interrupts() {}

    public static Interrupts catchSignals() {
        Interrupts interrupts = new Interrupts();
        Object handler = Proxy.newProxyInstance(
                Interrupts.class.getClassLoader(),
                new Class<?>[] {type("SignalHandler")},
                (proxy, method, arguments) -> {
                    if (interrupts.requested()) {
                        Runtime.getRuntime().halt(INTERRUPTED);
                    }
                    interrupts.requested.countDown();
                    return null;
                });
        for (String signal : List.of("INT", "TERM", "HUP")) {
            interrupts.previous.put(signal, handle(signal, handler));
        }
        return interrupts;
    }

    public boolean requested() {
        return requested.getCount() == 0;
    }

    /** Returns once a stop is requested. */
    public void await() throws InterruptedException {
        requested.await();
    }

    @Override
    public void close() {
        previous.forEach(Interrupts::handle);
    }

    private static Object handle(String name, Object handler) {
        try {
            Class<?> signal = type("Signal");
            return signal.getMethod("handle", signal, type("SignalHandler"))
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot handle SIG" + name, e);
        }
    }

    private static Class<?> type(String name) {
        try {
            return Class.forName("sun.misc." + name);
        } catch (ClassNotFoundException e) {
            throw new LinkageError("This Java lacks the module jdk.unsupported", e);
        }
    }
}
