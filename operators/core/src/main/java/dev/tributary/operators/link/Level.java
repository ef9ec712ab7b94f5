package dev.tributary.operators.link;

/** How far two values agree. What each level is worth is learned for each field. */
@SuppressWarnings("EnumOrdinal") // The stored model lists a probability for each level, in this order.
enum Level {
    EXACT,
    /** Another form of the same value: a nickname, swapped names, day and month exchanged, words in another order. */
    VARIANT,
    /** One character is wrong, missing or out of place. */
    SLIP,
    CLOSE,
    /** One value is a part of the other, such as an initial. */
    PARTIAL,
    FAINT,
    DIFFERENT,
    /** A row has no value. That is no evidence either way. */
    MISSING;

    /** How many levels have a probability. */
    static final int COUNT = MISSING.ordinal();

    private static final Level[] ALL = values();

    static Level at(int index) {
        return ALL[index];
    }

    int index() {
        return ordinal();
    }

    boolean agrees() {
        return compareTo(CLOSE) <= 0;
    }

    boolean differs() {
        return this == FAINT || this == DIFFERENT;
    }

    Level better(Level other) {
        return compareTo(other) <= 0 ? this : other;
    }

    Level worse(Level other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
