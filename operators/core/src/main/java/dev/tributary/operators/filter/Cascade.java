package dev.tributary.operators.filter;

import com.google.common.collect.Maps;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.TableId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The keys along which a source's {@code where} cascades: those that lead, in any number of steps, to a table with {@code
 * cascade}. A row at the child's end of one is kept only if the row that it names is.
 */
public final class Cascade {
    public static final Cascade NONE = new Cascade(List.of(), Map.of());

    private final List<CascadeKey> keys;
    private final Map<String, Integer> depths;

    private Cascade(List<CascadeKey> keys, Map<String, Integer> depths) {
        this.keys = keys;
        this.depths = depths;
    }

    /** Takes the keys that the source declares and those that the file states. It refuses a cascade that leads nowhere. */
    public static Cascade of(SourceFilter where, List<CascadeKey> all) {
        Set<String> roots =
                Maps.filterValues(where.tables(), TableFilter::cascade).keySet();
        Map<String, Integer> depths = depths(roots, all);
        where.tables().forEach((table, filter) -> {
            if (filter.cascade() && all.stream().noneMatch(key -> key.parent().equals(table))) {
                throw new Refusal("The \"cascade\" of " + table + " (" + filter.place() + ") leads nowhere: no table"
                        + " declares a foreign key to it.\nState what refers to it, as in cascade: {visit(" + table
                        + "_id): " + table + "(id)}.");
            }
            for (CascadeKey key : filter.stated()) {
                if (!depths.containsKey(key.parent())) {
                    throw new Refusal("The \"cascade\" of " + table + " (" + filter.place() + ") does not reach "
                            + key.parent() + ".\nState what leads from there to " + table + " too.");
                }
            }
        });
        return new Cascade(
                all.stream().filter(key -> depths.containsKey(key.parent())).toList(), depths);
    }

    /** The tables that some reach, with themselves, each with the most steps that lead to it. A cycle's count stops. */
    private static Map<String, Integer> depths(Set<String> roots, List<CascadeKey> keys) {
        Map<String, Integer> depths = new TreeMap<>();
        Set<String> level = roots;
        for (int depth = 0; depth <= keys.size() && !level.isEmpty(); depth++) {
            for (String table : level) {
                depths.put(table, depth);
            }
            Set<String> parents = level;
            level = keys.stream()
                    .filter(key ->
                            parents.contains(key.parent()) && !key.child().equals(key.parent()))
                    .map(CascadeKey::child)
                    .collect(Collectors.toSet());
        }
        return depths;
    }

    public List<CascadeKey> keys() {
        return keys;
    }

    public boolean isChild(TableId table) {
        return !from(table).isEmpty();
    }

    public boolean isParent(TableId table) {
        return !to(table).isEmpty();
    }

    /** Less for a parent than for its child, unless they are in a cycle. */
    public int depth(TableId table) {
        return depths.getOrDefault(table.whole().name(), 0);
    }

    List<CascadeKey> from(TableId child) {
        String name = child.whole().name();
        return keys.stream().filter(key -> key.child().equals(name)).toList();
    }

    List<CascadeKey> to(TableId parent) {
        String name = parent.whole().name();
        return keys.stream().filter(key -> key.parent().equals(name)).toList();
    }

    /** Whether a row of the table can depend on itself. */
    public boolean isInCycle(TableId table) {
        Set<String> children = to(table).stream().map(CascadeKey::child).collect(Collectors.toSet());
        return depths(children, keys).containsKey(table.whole().name());
    }
}
