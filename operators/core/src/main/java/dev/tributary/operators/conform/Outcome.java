package dev.tributary.operators.conform;

import dev.tributary.state.row.Remark;
import dev.tributary.state.value.Cells;
import java.util.List;

/** What conforming made of a row. */
public sealed interface Outcome {
    /** The row's cells by slot, each in a text form that PostgreSQL reads as its column's type. */
    record Conformed(Cells cells, List<Remark> remarks) implements Outcome {
        public Conformed(Cells cells) {
            this(cells, List.of());
        }
    }

    /** The table's filter is not true for the row. */
    record Filtered() implements Outcome {}

    /**
     * The row belongs in quarantine.
     *
     * @param rule the key that it fails, after its column if it has one, as in {@code age.min}
     * @param reason names the column and the value
     * @param remarks its codes that a value map lacks, and that send it there
     */
    record Misfit(String rule, String reason, List<Remark> remarks) implements Outcome {
        public Misfit(String rule, String reason) {
            this(rule, reason, List.of());
        }
    }
}
