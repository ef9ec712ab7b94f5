package dev.tributary.jobs.review.page;

import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.decision.MissingValues;
import dev.tributary.jobs.decision.Recoding;
import dev.tributary.jobs.decision.Respelling;
import dev.tributary.jobs.decision.Subject;
import java.util.Optional;

/**
 * What the subjects that change a source column's values, or move them, have in common.
 *
 * @param column the warehouse column that the values are to be in
 */
record ColumnChange(String source, String column, Recoding recoding) {
    static Optional<ColumnChange> of(Subject subject) {
        if (subject instanceof ColumnMerge merge) {
            return Optional.of(new ColumnChange(merge.source(), merge.column(), merge.recoding()));
        }
        if (subject instanceof Respelling respelling) {
            return Optional.of(new ColumnChange(respelling.source(), respelling.column(), respelling.recoding()));
        }
        return subject instanceof MissingValues missing
                ? Optional.of(new ColumnChange(missing.source(), missing.column(), missing.recoding()))
                : Optional.empty();
    }
}
