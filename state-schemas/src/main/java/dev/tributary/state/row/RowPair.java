package dev.tributary.state.row;

/** Two source rows, the lesser first, so that a pair is the same from either side. */
public record RowPair(RowId first, RowId second) {
    public static RowPair of(RowId one, RowId other) {
        return one.compareTo(other) <= 0 ? new RowPair(one, other) : new RowPair(other, one);
    }

    /** The row that is not this one. */
    public RowId other(RowId one) {
        return first.equals(one) ? second : first;
    }
}
