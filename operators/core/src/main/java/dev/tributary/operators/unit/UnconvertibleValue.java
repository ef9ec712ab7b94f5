package dev.tributary.operators.unit;

/** Says why a value cannot be brought into a unit. Its message is the reason of the row's quarantine. */
public final class UnconvertibleValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnconvertibleValue(String reason) {
        super(reason, null, false, false);
    }
}
