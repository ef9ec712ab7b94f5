package dev.tributary.jobs.decision;

import com.google.common.collect.ImmutableSortedMap;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The source tables that would fill a table of the model, with the pins of its keys.
 *
 * @param generated the column that is numbered anew, if any
 * @param columns by column, its source columns
 */
public record ModelFeed(
        String table, List<String> sources, @Nullable String generated, Map<String, List<String>> columns)
        implements Subject {

    static final String TYPE = "model";

    public ModelFeed {
        sources = List.copyOf(sources);
        columns = ImmutableSortedMap.copyOf(columns);
    }

    static ModelFeed read(String table, EntryKeys keys) {
        return new ModelFeed(
                table, keys.sources("sources"), keys.optionalText("generate").orElse(null), keys.lists("columns"));
    }

    @Override
    public Kind kind() {
        return Kind.TABLE;
    }

    @Override
    public String title() {
        return "Fill the model's table " + table + " from " + String.join(" and ", sources);
    }

    @Override
    public List<String> identity() {
        return Stream.concat(Stream.of(TYPE, table), sources.stream().sorted()).toList();
    }

    @Override
    public EntryText entry() {
        return new EntryText()
                .texts("sources", sources)
                .text("generate", generated)
                .lists("columns", columns);
    }
}
