package dev.tributary.operators.source;

import dev.tributary.operators.settings.Section;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A value of {@code type} under {@code sources}. A module adds one by naming a public subclass with a constructor without
 * parameters in {@code META-INF/services/dev.tributary.operators.source.SourceType}.
 */
public abstract class SourceType {
    private final String name;
    private final List<String> keys;
    private final SpecReader reader;

    /** Reads a source's own keys, and connects to nothing. */
    public interface SpecReader {
        /**
         * It must ask the section for all its keys even after a mistake, since a key that nobody asks for is reported as
         * unknown. It reports mistakes through the settings, never by throwing, and no report may quote a secret.
         *
         * @return empty only if it has reported a mistake
         */
        Optional<SourceSpec> read(Section section, SourceSpec.Head head);
    }

    /** Takes what {@code type} says, in lower case and unique among the types, and every key that the reader asks for. */
    protected SourceType(String name, List<String> keys, SpecReader reader) {
        this.name = name;
        this.keys = List.copyOf(keys);
        this.reader = reader;
    }

    public final String name() {
        return name;
    }

    public final List<String> keys() {
        return keys;
    }

    public final Optional<SourceSpec> read(Section section, SourceSpec.Head head) {
        return reader.read(section, head);
    }

    /** The types on the class path, by name. */
    public static List<SourceType> installed() {
        return ServiceLoader.load(SourceType.class, SourceType.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .sorted(Comparator.comparing(SourceType::name))
                .toList();
    }
}
