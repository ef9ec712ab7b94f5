package dev.tributary.operators.source.feed;

import dev.tributary.state.change.TableId;
import java.util.Map;
import java.util.Set;

/**
 * Lets a renamed table keep the name under which it was first loaded, and with it its rows, pins, masks and history.
 *
 * <p>A name that the pipeline knows goes to the table that bears it now. So when {@code member} becomes {@code member_old}
 * and a copy becomes {@code member}, the copy is the pipeline's {@code member} from then on. A member of a fleet always goes by its
 * present name, since that gives its rows their values.
 */
public final class TableNames {
    private final Map<String, TableId> byIdentity;
    private final Set<TableId> known;

    /** Takes the pipeline's name for each {@linkplain CatalogTable#identity identity}. */
    public TableNames(Map<String, TableId> byIdentity) {
        this.byIdentity = Map.copyOf(byIdentity);
        this.known = Set.copyOf(byIdentity.values());
    }

    /**
     * The pipeline's name for a table.
     *
     * @param now its name in the source
     * @param present the names in the source of all the tables that are read
     */
    public TableId of(String identity, TableId now, Set<TableId> present) {
        TableId first = byIdentity.get(identity);
        boolean captured = now.isMember() || (first != null && first.isMember());
        return first == null || captured || known.contains(now) || present.contains(first) ? now : first;
    }
}
