package dev.tributary.benchmarks.speed;

/** How long some work took, and the processor time that all processes used meanwhile. */
record Cost(double seconds, double processorSeconds) {}
