package dev.tributary.state.mapping;

import dev.tributary.state.rule.Conversion;
import dev.tributary.state.rule.Others;
import dev.tributary.state.value.ColumnType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where one source column goes, and what is done to its values on the way.
 *
 * @param slot the index of {@code column} in its {@link TargetTable}, or {@link #LEFT_OUT}
 * @param values replacements, by the value that they replace
 * @param missing values that stand for NULL
 * @param conversion of the numbers that are neither replaced nor missing
 * @param unmapped null unless the values that are neither replaced nor missing are changed, refused or counted
 */
public record Binding(
        int slot,
        String column,
        ColumnType type,
        Map<String, String> values,
        List<String> missing,
        @Nullable Conversion conversion,
        @Nullable Unmapped unmapped) {
    /** The slot of a column that the model leaves out and no rule reads. Its values stay in the row store. */
    public static final int LEFT_OUT = -1;

    /**
     * How the codes that {@code values} lacks are treated.
     *
     * @param known codes that need no replacement, because the warehouse column writes them in the same way
     * @param shown false if they may identify a person, so that they are counted without being named
     */
    public record Unmapped(Others others, List<String> known, boolean shown) {
        public Unmapped {
            known = List.copyOf(known);
        }
    }

    public Binding(
            int slot,
            String column,
            ColumnType type,
            Map<String, String> values,
            List<String> missing,
            @Nullable Conversion conversion) {
        this(slot, column, type, values, missing, conversion, null);
    }

    public Binding(int slot, String column, ColumnType type, Map<String, String> values, List<String> missing) {
        this(slot, column, type, values, missing, null);
    }

    public boolean leftOut() {
        return slot == LEFT_OUT;
    }

    public Binding {
        values = Map.copyOf(values);
        missing = List.copyOf(missing);
    }
}
