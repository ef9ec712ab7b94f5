package dev.tributary.benchmarks.speed;

/**
 * A column of a generated table.
 *
 * @param name as its source spells it
 * @param target its name in the warehouse
 * @param value SQL for its value in row {@code i}
 */
record Column(String name, String target, String type, String value) {
    Column(String name, String type, String value) {
        this(name, name, type, value);
    }
}
