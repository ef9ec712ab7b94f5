package dev.tributary.jobs.draft;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.unit.UnitConverter;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.value.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source table or of a draft, with a value for each sampled row. Most columns are judged by their names alone, so
 * the values are decoded only on demand. Two are equal only if they are the same object.
 */
final class SampledColumn {
    /** The share of a column's values that decides what it holds. */
    static final double MOSTLY = 0.8;

    private static final Set<String> KEY_WORDS = Set.of("id", "no", "nr", "number", "key", "code");
    private static final List<String> BOOKKEEPING = List.of(
            "created at",
            "updated at",
            "deleted at",
            "uuid",
            "guid",
            "creator",
            "created by",
            "changed by",
            "updated by",
            "modified by",
            "date changed",
            "voided",
            "voided by",
            "date voided",
            "void reason",
            "retired",
            "retired by",
            "date retired",
            "retire reason");

    private final String name;
    private final String label;
    private final Kind kind;
    private final @Nullable Concept concept;
    private final List<String> words;
    private final Supplier<List<@Nullable String>> values;
    private final Supplier<Set<String>> distinct = Suppliers.memoize(() -> new LinkedHashSet<>(present()));

    SampledColumn(
            String name, String label, Kind kind, @Nullable Concept concept, Supplier<List<@Nullable String>> values) {
        this.name = name;
        this.label = label;
        this.kind = kind;
        this.concept = concept;
        this.words = Words.of(name).stream().map(Words::singular).toList();
        this.values = Suppliers.memoize(values::get);
    }

    /** A column that a draft adds. */
    static SampledColumn added(String name, Kind kind, List<@Nullable String> values) {
        return new SampledColumn(name, name, kind, null, () -> values);
    }

    SampledColumn with(String otherName, List<@Nullable String> otherValues) {
        return new SampledColumn(otherName, label, kind, concept, () -> otherValues);
    }

    /** As a view calls it. */
    String name() {
        return name;
    }

    /** As its source spells it, with the unit that a row of units states. */
    String label() {
        return label;
    }

    Kind kind() {
        return kind;
    }

    List<@Nullable String> values() {
        return values.get();
    }

    /** The words of its name, in the singular. */
    List<String> words() {
        return words;
    }

    boolean endsWith(Set<String> endings) {
        return endings.contains(Iterables.getLast(words(), ""));
    }

    /** What it names: {@code patient} for {@code patient_id}. */
    List<String> stem() {
        return endsWith(KEY_WORDS) ? words().subList(0, words().size() - 1) : words();
    }

    /** Whether its name is one of these terms, or the ontology lists it under one. */
    boolean means(List<String> terms) {
        String key = Words.key(words());
        return terms.stream()
                .anyMatch(term -> Words.key(Words.of(term)).equals(key)
                        || (concept != null && concept.name().equals(term)));
    }

    boolean has(Concept.Trait trait) {
        return concept != null && concept.traits().contains(trait);
    }

    boolean isIdentifier() {
        return has(Concept.Trait.IDENTIFIER) || endsWith(KEY_WORDS) || name.endsWith("id");
    }

    /** Whether it says who wrote the row or when, and nothing about what the row describes. */
    boolean isBookkeeping() {
        return means(BOOKKEEPING);
    }

    /** Its values other than NULL, with their repeats. */
    List<String> present() {
        return values().stream().flatMap(Stream::ofNullable).toList();
    }

    Set<String> distinct() {
        return distinct.get();
    }

    boolean isUnique() {
        return !values().isEmpty() && distinct().size() == values().size();
    }

    /** A few results such as {@code <0.2} make a column of numbers text. */
    boolean holdsNumbers() {
        return share(UnitConverter::isNumber) >= MOSTLY;
    }

    /** The share of its values other than NULL that pass, or 0 if it has none. */
    double share(Predicate<String> test) {
        List<String> present = present();
        return present.stream().filter(test).count() / Math.max(1.0, present.size());
    }
}
