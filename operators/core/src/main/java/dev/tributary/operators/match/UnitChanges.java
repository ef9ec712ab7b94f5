package dev.tributary.operators.match;

import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.Conversion;
import java.util.Optional;

/** Finds the columns that a later file of a table has in another unit, and that so cannot go where their namesakes went. */
final class UnitChanges {
    private UnitChanges() {}

    /** Where only one of the two states a unit, the values decide. */
    static boolean between(ProfiledColumn column, ProfiledColumn earlier, MergedColumn slot) {
        return column.source().lineage().isEmpty()
                && !column.source().label().equals(earlier.source().label())
                && !column.statedUnit().equals(earlier.statedUnit())
                && slot.coding(slot.conform(column)).conflicts();
    }

    /**
     * Whether the pin must pass over this column because of its unit. A pin that names no unit holds only for the unit
     * of the first file that it met.
     */
    static boolean underPin(DataNode node, ProfiledColumn column, ColumnRule rule) {
        String unit = column.source().unit();
        return !unit.isEmpty()
                && node.slot(rule.name()).stream()
                        .flatMap(slot -> slot.members().stream())
                        .filter(member -> !member.source().unit().isEmpty()
                                && !member.statedUnit().equals(column.statedUnit()))
                        .anyMatch(member -> rule.from().stream()
                                .filter(pin -> Scope.covers(pin, column))
                                .allMatch(pin -> Scope.covers(pin, member)));
    }

    /** A member from the column's source that its rule scales by the same factor, although it states another unit. */
    static Optional<ProfiledColumn> scaledAlike(ProfiledColumn column, MergedColumn slot) {
        Conversion conversion = slot.ruleFor(column).conversion();
        if (conversion == null || column.statedUnit().isEmpty()) {
            return Optional.empty();
        }
        return slot.members().stream()
                .filter(member -> member.table().source().equals(column.table().source())
                        && !member.statedUnit().isEmpty()
                        && !member.statedUnit().equals(column.statedUnit())
                        && conversion.equals(slot.ruleFor(member).conversion()))
                .findFirst();
    }
}
