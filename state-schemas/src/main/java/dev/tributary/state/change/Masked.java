package dev.tributary.state.change;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * What masks have done to a schema.
 *
 * @param hashed the names of its columns that hold hashes
 * @param excluded the columns that it lacks
 * @param keyId tells the secret behind the hashes from others
 * @param blurred by column, the mask that has left a part of its values, such as {@code year} or {@code prefix: 3}
 */
public record Masked(List<String> hashed, List<SourceColumn> excluded, String keyId, Map<String, String> blurred) {
    public static final Masked NONE = new Masked(List.of(), List.of(), "");

    public Masked(List<String> hashed, List<SourceColumn> excluded, String keyId) {
        this(hashed, excluded, keyId, Map.of());
    }

    public Masked {
        blurred = blurred == null ? Map.of() : ImmutableSortedMap.copyOf(blurred);
        hashed = hashed.stream().sorted().toList();
        excluded = excluded.stream()
                .sorted(Comparator.comparing(SourceColumn::name))
                .toList();
    }

    /** A column's mask as the pipeline file words it, or empty. */
    public String maskOf(String column) {
        return hashed.contains(column) ? "hash" : hides(column) ? "exclude" : blurred.getOrDefault(column, "");
    }

    public boolean alters(String column) {
        return !maskOf(column).isEmpty();
    }

    /** Whether nothing of its values can be read. */
    public boolean hides(String column) {
        return hashed.contains(column)
                || excluded.stream().anyMatch(other -> other.name().equals(column));
    }
}
