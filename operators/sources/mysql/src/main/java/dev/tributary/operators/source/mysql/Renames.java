package dev.tributary.operators.source.mysql;

import com.google.common.collect.Maps;
import dev.tributary.operators.source.feed.TableNames;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lets a renamed table keep the name under which it was first loaded. MySQL has no number for a table that an ordinary user
 * can read, so the job takes renames from the log's statements, and tells other readers of them in its schemas.
 *
 * @param names by a table's name in the source, the pipeline's name for it. Each name that the pipeline has had leads to
 *     itself, so that it goes to the next table that bears it.
 */
record Renames(Map<String, String> names) implements Serializable {
    static final Renames NONE = new Renames(Map.of());

    Renames {
        names = Map.copyOf(names);
    }

    /** What one source's schemas say, of which the later ones count. */
    static Renames of(List<SourceSchema> schemas) {
        Map<String, String> names = new HashMap<>();
        for (SourceSchema schema : schemas) {
            String name = schema.sender().name();
            names.put(Objects.requireNonNullElse(schema.nameInSource(), name), name);
        }
        return new Renames(names);
    }

    boolean knows(String inSource) {
        return names.containsKey(inSource);
    }

    String nameOf(String inSource) {
        return names.getOrDefault(inSource, inSource);
    }

    /** The pipeline's name for each of the tables that the source has now. No two get the same. */
    Map<String, String> resolve(String source, List<String> present) {
        TableNames rule = new TableNames(Maps.transformValues(names, name -> new TableId(source, name)));
        Set<TableId> taken =
                present.stream().map(name -> new TableId(source, name)).collect(Collectors.toCollection(HashSet::new));
        Map<String, String> resolved = new HashMap<>();
        for (String name : present) {
            TableId id = rule.of(name, new TableId(source, name), taken);
            taken.add(id);
            resolved.put(name, id.name());
        }
        return resolved;
    }

    /** With these tables under these names of the pipeline, which their earlier names in the source no longer lead to. */
    Renames with(Map<String, String> tables) {
        Set<String> given = Set.copyOf(tables.values());
        Map<String, String> all = new HashMap<>(Maps.filterValues(names, name -> !given.contains(name)));
        given.forEach(name -> all.put(name, name));
        all.putAll(tables);
        return new Renames(all);
    }

    /** After the table has left this name for one that is another table's in the pipeline. */
    Renames without(String inSource) {
        return with(Map.of(nameOf(inSource), nameOf(inSource)));
    }
}
