package dev.tributary.state.row;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * How many source rows the row store holds, and why some of them have not gone on.
 *
 * @param read all of them
 * @param replaced those that a later file's row with the same key stands in place of
 * @param waiting those that are held back until their scan is complete
 * @param remarks how many rows have each remark, in {@link Remark#ORDER} and without zeros
 */
public record Counts(long read, long filtered, long replaced, long waiting, List<Remarked> remarks) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, List.of());

    /** Format 1 stores no {@code remarks}. */
    public Counts {
        remarks = remarks == null ? List.of() : List.copyOf(remarks);
    }

    /** A remark, and the number of rows that have it. */
    public record Remarked(Remark remark, long rows) {}

    public Counts plus(Counts other) {
        return new Counts(
                read + other.read,
                filtered + other.filtered,
                replaced + other.replaced,
                waiting + other.waiting,
                remarksPlus(other.remarks));
    }

    private List<Remarked> remarksPlus(List<Remarked> more) {
        if (more.isEmpty()) {
            return remarks;
        }
        List<Remarked> sums = new ArrayList<>(remarks);
        for (Remarked added : more) {
            int place = Collections.binarySearch(sums, added, Comparator.comparing(Remarked::remark, Remark.ORDER));
            if (place < 0) {
                sums.add(-place - 1, added);
            } else {
                sums.set(place, new Remarked(added.remark(), sums.get(place).rows() + added.rows()));
            }
        }
        sums.removeIf(sum -> sum.rows() == 0);
        return sums;
    }
}
