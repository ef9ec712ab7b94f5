package dev.tributary.state.rule;

import com.google.common.collect.ImmutableSortedMap;
import dev.tributary.state.row.RowId;
import java.util.Map;

/**
 * A row as it was when a person decided on it.
 *
 * @param marks by column, a few bits of a hash of its value. None if nothing is known of the row but its id.
 */
public record SeenRow(RowId id, Map<String, Integer> marks) {
    public SeenRow {
        marks = ImmutableSortedMap.copyOf(marks);
    }

    /** Whether a row with these marks differs in most of the columns that both have. */
    public boolean isUnlike(Map<String, Integer> others) {
        return balance(others) < 0;
    }

    /** Whether a row with these marks agrees in most of the columns that both have. */
    public boolean isLike(Map<String, Integer> others) {
        return balance(others) > 0;
    }

    private int balance(Map<String, Integer> others) {
        int balance = 0;
        for (Map.Entry<String, Integer> mark : marks.entrySet()) {
            Integer other = others.get(mark.getKey());
            if (other != null) {
                balance += other.equals(mark.getValue()) ? 1 : -1;
            }
        }
        return balance;
    }
}
