package dev.tributary.jobs.decision;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;

/**
 * A column whose values name the rows of another table. Accepting it makes the first a fact and the other a dimension,
 * unless the pipeline file gives them a {@code kind}.
 *
 * @param source the column's first source column
 * @param key the target's column that the values name
 * @param keys by source, that column, where the sources differ or some show nothing of what their values name
 * @param places by source table, where its rows look, if that is not their own schema
 */
public record FactReference(
        String table,
        String column,
        String source,
        String target,
        String key,
        Map<String, String> keys,
        Map<String, String> places)
        implements Subject {

    static final String TYPE = "reference";

    public FactReference {
        keys = ImmutableSortedMap.copyOf(keys);
        places = ImmutableSortedMap.copyOf(places);
    }

    static FactReference read(String table, EntryKeys keys) {
        return new FactReference(
                table,
                keys.text("column"),
                keys.source("source"),
                keys.text("target"),
                keys.text("key"),
                keys.pairs("keys"),
                keys.pairs("places"));
    }

    @Override
    public Kind kind() {
        return Kind.REFERENCE;
    }

    @Override
    public String title() {
        return "Join " + table + " to " + target + " by " + column;
    }

    @Override
    public List<String> identity() {
        return List.of(TYPE, source);
    }

    @Override
    public EntryText entry() {
        return new EntryText()
                .text("column", column)
                .text("source", source)
                .text("target", target)
                .text("key", key)
                .pairs("keys", keys)
                .pairs("places", places);
    }
}
