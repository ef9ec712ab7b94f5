package dev.tributary.operators.match;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Evidence that the rules of a warehouse column mix units or codes in it.
 *
 * @param certain whether no reading of the rule is right, so that it must be refused
 */
public record RuleObjection(String table, String column, String message, boolean certain) {

    /** {@code entries} are those of the node. */
    static List<RuleObjection> of(DataNode node, List<PlacedSchema> entries) {
        List<RuleObjection> found = new ArrayList<>();
        for (MergedColumn slot : node.slots()) {
            if (slot.rule() == null) {
                continue;
            }
            int index = node.slots().indexOf(slot);
            Stream<ProfiledColumn> waiting = entries.stream()
                    .flatMap(entry -> entry.columns().stream()
                            .filter(column -> Integer.valueOf(index)
                                    .equals(entry.seats().get(column.index()).proposal())))
                    .filter(slot::admits);
            Stream.concat(slot.members().stream(), waiting)
                    .flatMap(column -> scaledAlike(column, slot).stream())
                    .findFirst()
                    .ifPresent(message -> found.add(new RuleObjection(node.name(), slot.name(), message, true)));
            for (int i = 1; slot.pinnedName() != null && i < slot.members().size(); i++) {
                mixed(slot, i)
                        .ifPresent(message -> found.add(new RuleObjection(node.name(), slot.name(), message, false)));
            }
        }
        return found;
    }

    private static Optional<String> scaledAlike(ProfiledColumn column, MergedColumn slot) {
        return UnitChanges.scaledAlike(column, slot)
                .map(other -> "The same \"scale\" would apply to " + column.pin() + ", in " + column.statedUnit()
                        + ", and to " + other.pin() + ", in " + other.statedUnit()
                        + ". Give it under the name of the source column that it is for, as in scale: {\""
                        + other.pin() + "\": FACTOR}.");
    }

    /** Why a member, as it arrives, does not fit an earlier one. */
    private static Optional<String> mixed(MergedColumn slot, int index) {
        ProfiledColumn column = slot.conformed().get(index);
        if (slot.ruleFor(column).recodes()) {
            return Optional.empty();
        }
        for (ProfiledColumn other : slot.conformed().subList(0, index)) {
            boolean units = !column.unit().isEmpty()
                    && !other.unit().isEmpty()
                    && !column.unit().equals(other.unit());
            if (units || CodeLegend.contradict(column, other)) {
                return Optional.of(column.pin() + " shares " + slot.name() + " with " + other.pin() + ", but "
                        + CodingCheck.of(column, other).why()
                        + ". Its values are loaded as they are. Give the column \""
                        + (units ? "scale" : "values") + "\" for "
                        + Scope.widest(column, List.of(other)).orElse(column.pin()) + ".");
            }
        }
        return Optional.empty();
    }
}
