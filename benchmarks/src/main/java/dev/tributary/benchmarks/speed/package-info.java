/** Tributary side by side with {@code COPY} and with Flink's stock connectors, on the same two servers. */
@NullMarked
package dev.tributary.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
