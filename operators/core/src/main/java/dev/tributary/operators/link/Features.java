package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.link.TermFrequencies;
import dev.tributary.state.row.RowId;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a row that are compared, normalized. They hold only for the model that made them. */
public final class Features {
    private final RowId id;
    private final List<@Nullable String> values;

    /** Worked out when first needed, since most rows are compared many times or never. */
    private @Nullable WeightedWords @Nullable [] words;

    Features(RowId id, List<@Nullable String> values) {
        this.id = id;
        this.values = Collections.unmodifiableList(values);
    }

    public RowId id() {
        return id;
    }

    /** One for each field of the model. {@link Linker#restore} takes them back. */
    public List<@Nullable String> values() {
        return values;
    }

    /** Null for a placeholder too. */
    @Nullable
    String value(int field) {
        String value = values.get(field);
        return FieldReader.UNNAMED.equals(value) ? null : value;
    }

    boolean isPlaceholder(int field) {
        return FieldReader.UNNAMED.equals(values.get(field));
    }

    /** The field must have a value. */
    WeightedWords words(int field, TermFrequencies frequencies) {
        if (words == null) {
            words = new WeightedWords[values.size()];
        }
        WeightedWords known = words[field];
        if (known == null) {
            known = new WeightedWords(requireNonNull(values.get(field)), frequencies);
            words[field] = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Features that && id.equals(that.id) && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return 31 * id.hashCode() + values.hashCode();
    }

    @Override
    public String toString() {
        return "Features of " + id;
    }
}
