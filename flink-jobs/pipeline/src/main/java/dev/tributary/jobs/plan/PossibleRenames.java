package dev.tributary.jobs.plan;

import dev.tributary.operators.source.Finding;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.rule.Rules;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The unknown tables of sources that miss a known one, and whose renames only the log shows. Any of them can be that table,
 * with any columns. A plan would give it a lasting place in the warehouse, so it is left to the job.
 */
final class PossibleRenames {
    private final Rules rules;
    private final Set<TableId> left = new LinkedHashSet<>();

    PossibleRenames(Rules rules) {
        this.rules = rules;
    }

    /** Takes a table of such a source, and says whether it is left to the job. One that the file names is meant to be new. */
    boolean leaves(SourceSchema schema, List<SourceSchema> known) {
        TableId table = schema.table();
        if (!schema.sender().isMember()
                && known.stream().noneMatch(earlier -> earlier.table().equals(table))
                && rules.tables().stream().noneMatch(rule -> rule.from().contains(table.toString()))) {
            left.add(table);
        }
        return left.contains(table);
    }

    boolean isEmpty() {
        return left.isEmpty();
    }

    List<Finding> notes() {
        return left.stream()
                .map(table ->
                        Finding.note(table + " is either new, or a table that its source no longer has under its first"
                                + " name. The job decides on it, because only the log tells which."))
                .toList();
    }
}
