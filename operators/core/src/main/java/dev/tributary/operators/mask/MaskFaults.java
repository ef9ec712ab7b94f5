package dev.tributary.operators.mask;

import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Optional;

/** Finds the masks that do not fit their columns. */
public final class MaskFaults {
    private MaskFaults() {}

    /** @param schema as its source has it */
    public static List<Coverage.Doubt> of(SourceSchema schema, Coverage coverage) {
        return schema.columns().stream()
                .flatMap(column -> coverage
                        .of(schema.table(), column)
                        .flatMap(mask -> fault(mask, column, schema, coverage)
                                .map(fault -> new Coverage.Doubt(mask, "The mask of " + mask.path() + " " + fault)))
                        .stream())
                .toList();
    }

    private static Optional<String> fault(Mask mask, SourceColumn column, SourceSchema schema, Coverage coverage) {
        Kind kind = column.type().kind();
        boolean ofDates = mask.action() == Mask.Action.YEAR || mask.action() == Mask.Action.SHIFT;
        if (ofDates && !kind.isTemporal() && kind != Kind.TEXT && kind != Kind.UNKNOWN) {
            return Optional.of(
                    "is for dates, and that column is " + column.type().sql() + ". Use hash, prefix or exclude.");
        }
        boolean merges = mask.action() == Mask.Action.YEAR || mask.action() == Mask.Action.PREFIX;
        if (mask.action() == Mask.Action.SHIFT) {
            int person = coverage.personOf(mask, schema);
            if (person < 0) {
                return Optional.of("needs the column that says whose date it is, and " + schema.table() + " has no "
                        + mask.argument() + "." + DidYouMean.didYouMean(mask.argument(), schema.columnNames()));
            }
            if (schema.columns().get(person).equals(column)) {
                return Optional.of(
                        "must name the column that says whose date it is, such as patient_id, and not the date.");
            }
            merges = schema.columns().get(person).role() != SourceColumn.Role.KEY;
        }
        return merges && column.role() == SourceColumn.Role.KEY
                ? Optional.of(
                        "could give two rows one key, since that column is in the key. Use hash, or a shift by another column of the key.")
                : Optional.empty();
    }
}
