package dev.tributary.operators.link;

import dev.tributary.state.row.RowId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What some rows resolve to.
 *
 * @param entities each row is in exactly one. Both the entities and their members are ordered by source and key.
 * @param links the links that hold the entities together, and one possible link for two entities that may be one
 */
public record Resolution(List<List<RowId>> entities, List<Link> links) {
    /** By row, the number of its entity, from 1. */
    public Map<RowId, Integer> numbers() {
        Map<RowId, Integer> numbers = new HashMap<>();
        for (int entity = 0; entity < entities.size(); entity++) {
            for (RowId row : entities.get(entity)) {
                numbers.put(row, entity + 1);
            }
        }
        return numbers;
    }
}
