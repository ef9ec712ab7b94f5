package dev.tributary.jobs.decision;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.tributary.state.rule.Conversion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is done to a source column's values.
 *
 * @param scope the key under which a pipeline file would state it: the source, or something narrower
 * @param values replacements, by the value that they replace
 * @param missing the values that stand for no value. One that is replaced is not among them.
 */
public record Recoding(
        String scope,
        Map<String, String> values,
        List<String> missing,
        @Nullable Conversion conversion) {

    private static final int NAMED_IN_TITLE = 4;

    public Recoding {
        values = ImmutableSortedMap.copyOf(values);
        missing = missing.stream()
                .filter(Predicate.not(values::containsKey))
                .distinct()
                .toList();
    }

    static Recoding read(EntryKeys keys, String source) {
        Optional<String> scale = ratio(keys, "scale");
        Optional<String> offset = ratio(keys, "offset");
        return new Recoding(
                keys.optionalText("for").orElse(source),
                keys.pairs("values"),
                keys.texts("missing"),
                scale.isEmpty() && offset.isEmpty() ? null : new Conversion(scale.orElse("1"), offset.orElse("0")));
    }

    private static Optional<String> ratio(EntryKeys keys, String key) {
        return keys.section()
                .optional(key)
                .flatMap(
                        value -> value.parse("a number or a fraction", text -> Conversion.isRatio(text) ? text : null));
    }

    public Recoding withValues(Map<String, String> others) {
        return new Recoding(scope, others, missing, conversion);
    }

    EntryText entry(String source) {
        return new EntryText()
                .text("for", scope.equals(source) ? null : scope)
                .pairs("values", values)
                .texts("missing", missing)
                .text("scale", conversion == null ? null : conversion.scale())
                .text("offset", conversion == null || conversion.offset().equals("0") ? null : conversion.offset());
    }

    /** Such as {@code "1" as "M", "2" as "F"}; empty if nothing changes. */
    String describe() {
        List<String> parts = new ArrayList<>();
        Map<String, String> changed =
                Maps.filterEntries(values, entry -> !entry.getKey().equals(entry.getValue()));
        changed.entrySet().stream()
                .limit(NAMED_IN_TITLE)
                .forEach(entry -> parts.add(quoted(entry.getKey()) + " as " + quoted(entry.getValue())));
        if (changed.size() > NAMED_IN_TITLE) {
            parts.add((changed.size() - NAMED_IN_TITLE) + " more values replaced");
        }
        if (!missing.isEmpty()) {
            parts.add(missing.stream().map(Recoding::quoted).collect(joining(" and ")) + " as no value");
        }
        if (conversion != null) {
            parts.add("numbers times " + conversion.scale()
                    + (conversion.offset().equals("0")
                            ? ""
                            : (" plus " + conversion.offset()).replace("plus -", "minus ")));
        }
        return String.join(", ", parts);
    }

    private static String quoted(String value) {
        return '"' + value + '"';
    }
}
