package dev.tributary.state.rule;

import dev.tributary.state.value.ColumnType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of the model.
 *
 * @param comment empty if it has none
 * @param generated whether Tributary numbers it
 * @param lookup null unless foreign keys lead from it to a generated column
 */
public record DeclaredColumn(
        String name,
        ColumnType type,
        boolean required,
        String comment,
        boolean generated,
        @Nullable Lookup lookup) {
    /**
     * How a source's value finds the row whose generated number replaces it. The components are those of a {@link
     * Modelling.Reference}.
     */
    public record Lookup(
            String table,
            String key,
            Map<String, String> keys,
            Map<String, String> sources,
            @Nullable List<String> within,
            Map<String, String> counterparts) {
        public Lookup {
            counterparts = Map.copyOf(counterparts);
            keys = Map.copyOf(keys);
            sources = Map.copyOf(sources);
        }

        /** The columns of {@code table} that those of {@code within} are compared with. */
        public List<String> agreeing() {
            return within == null
                    ? List.of()
                    : within.stream()
                            .map(own -> counterparts.getOrDefault(own, own))
                            .toList();
        }
    }

    /** Whether the warehouse holds a generated number in place of the source's value. */
    public boolean numbered() {
        return generated || lookup != null;
    }

    /** Its type on the way in. Sources identify their rows by anything, and text holds it all. */
    public ColumnType incomingType() {
        return numbered() ? ColumnType.TEXT : type;
    }
}
