package dev.tributary.operators.hold;

import dev.tributary.operators.ontology.Words;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.serializer.Json;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a source may be read, as it travels to the cluster.
 *
 * @param accepted by table, the new columns that people have accepted; null unless the source has {@code new-columns: hold}
 * @param known as JSON, the schemas that the pipeline has of the source. Their columns are not new.
 */
public record Admission(String source, @Nullable Map<String, List<String>> accepted, List<String> known)
        implements Serializable {
    /** Holds nothing back, and knows of nothing that was. */
    public static final Admission ALL = new Admission("", null, List.of());

    public static Admission of(String source, Rules rules) {
        return new Admission(source, rules.holds().get(source), List.of());
    }

    public boolean holds() {
        return accepted != null;
    }

    /** The same, aware of those of these schemas that are the source's. */
    public Admission withKnownSchemas(List<SourceSchema> schemas) {
        return new Admission(
                source,
                accepted,
                schemas.stream()
                        .filter(schema -> schema.table().source().equals(source)
                                && (holds() || !schema.held().isEmpty()))
                        .map(Json::write)
                        .toList());
    }

    public List<SourceSchema> schemas() {
        return known.stream().map(json -> Json.read(json, SourceSchema.class)).toList();
    }

    /** By table, a text that changes when columns of it cease to be held, so that it must be read again. */
    public Map<String, String> fingerprints() {
        Map<String, String> fingerprints = new TreeMap<>();
        if (accepted == null) {
            schemas().forEach(schema -> fingerprints.put(schema.table().name(), "all"));
        } else {
            accepted.forEach((table, columns) -> fingerprints.put(table, Json.write(columns)));
        }
        return fingerprints;
    }

    /** Equal for names that differ only in case and punctuation, as the headers of files do. */
    static String folded(String column) {
        String letters = Words.letters(column);
        return letters.isEmpty() ? column : letters;
    }
}
