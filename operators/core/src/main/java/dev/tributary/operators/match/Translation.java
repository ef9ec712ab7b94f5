package dev.tributary.operators.match;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.ontology.Codes;
import dev.tributary.operators.profile.Values;
import dev.tributary.state.value.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The replacements that the ontology makes certain, and that are therefore made unasked. Digits are never among them. */
final class Translation {
    private Translation() {}

    /** What turns a column's words into those of {@code model}. Empty unless each of them has its like there. */
    static Map<String, String> certain(ProfiledColumn column, ProfiledColumn model) {
        if (column.kind() != Kind.TEXT
                || model.kind() != Kind.TEXT
                || !column.values().coded()
                || !model.values().coded()) {
            return Map.of();
        }
        // M and F may be other things, such as months, in a column that is not of sex.
        boolean sex = column.means(Codes.SEX) || model.means(Codes.SEX);
        // So may N or F alone, as in normal and failed.
        if (!sex && Math.min(column.values().distinct(), model.values().distinct()) < 2) {
            return Map.of();
        }
        return by(value -> Codes.meaning(sex ? Codes.SEX : Codes.TRUTH, value), column.values(), model.values())
                .orElse(Map.of());
    }

    /** The replacements that give each value the model's most frequent spelling of its meaning, if each has one. */
    static Optional<Map<String, String>> by(Function<String, Optional<String>> meaning, Values own, Values model) {
        return by(meaning, own, meaning, model);
    }

    /** The same where each side has its own meanings. */
    static Optional<Map<String, String>> by(
            Function<String, Optional<String>> meaning,
            Values own,
            Function<String, Optional<String>> modelMeaning,
            Values model) {
        if (!own.hidesNone()) {
            return Optional.empty();
        }
        Map<String, String> spellings = new HashMap<>();
        model.byFrequency()
                .forEach(value -> modelMeaning.apply(value).ifPresent(meant -> spellings.putIfAbsent(meant, value)));
        Map<String, String> replacements = new TreeMap<>();
        for (String value : own.spellings()) {
            String replacement = meaning.apply(value).map(spellings::get).orElse(null);
            if (replacement == null) {
                return Optional.empty();
            }
            if (!model.spellings().contains(value) || !modelMeaning.apply(value).equals(meaning.apply(value))) {
                replacements.put(value, replacement);
            }
        }
        return Optional.of(replacements);
    }

    static String describe(Map<String, String> replacements) {
        return new TreeMap<>(replacements)
                .entrySet().stream()
                        .map(entry -> entry.getKey() + " becomes " + entry.getValue())
                        .collect(joining(", "));
    }
}
