package dev.tributary.operators.match;

import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * One round of placing the schemas that have no place: the new ones, and those that were left out.
 *
 * @param known the ids of the schemas that the dictionary had before
 * @param edited whether the rules may have made room for what the model had left out. Otherwise that is not matched again.
 */
record Arrival(Rules rules, Set<Long> known, boolean edited) {
    /** A stored catalog does not say in which order the known ones had come, so they go first, in the file's order. */
    Comparator<TableProfile> order() {
        Comparator<TableId> inFile = Comparator.comparing(
                        (TableId table) -> rules.sources().indexOf(table.source()))
                .thenComparing(TableId::toString);
        return (one, other) -> isKnown(one) && isKnown(other)
                ? inFile.compare(one.schema().table(), other.schema().table())
                : Boolean.compare(isKnown(other), isKnown(one));
    }

    /** Places those that have a place. The schemas of one source table are placed or left out together. */
    List<PlacedSchema> place(DataNodes nodes, List<TableProfile> unplaced, List<TableProfile> batch) {
        List<PlacedSchema> placed = new ArrayList<>();
        List<TableProfile> rest = new ArrayList<>();
        for (TableProfile profile : unplaced) {
            if ((isKnown(profile) && !edited)
                    ? nodes.isBound(profile.schema().table())
                    : nodes.hasPlace(profile, batch)) {
                placed.add(nodes.admit(profile, batch));
            } else {
                rest.add(profile);
            }
        }
        rest.stream()
                .filter(profile -> nodes.isBound(profile.schema().table()))
                .forEach(profile -> placed.add(nodes.admit(profile, batch)));
        return placed;
    }

    private boolean isKnown(TableProfile profile) {
        return known.contains(profile.schema().id());
    }
}
