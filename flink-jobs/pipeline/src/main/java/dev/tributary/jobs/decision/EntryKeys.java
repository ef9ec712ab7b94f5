package dev.tributary.jobs.decision;

import com.google.common.collect.Maps;
import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the keys of one entry of the decisions file. A mistake is reported to the file, and gives an empty value. */
record EntryKeys(Section section) {

    String text(String key) {
        return section.required(key).flatMap(Setting::text).orElse("");
    }

    Optional<String> optionalText(String key) {
        return section.optional(key).flatMap(Setting::anyText);
    }

    /** A source table, or a source column. */
    String source(String key) {
        return section.required(key).flatMap(EntryKeys::source).orElse("");
    }

    List<String> sources(String key) {
        return each(key, EntryKeys::source);
    }

    List<String> texts(String key) {
        return each(key, Setting::anyText);
    }

    Map<String, String> pairs(String key) {
        Map<String, String> pairs = new LinkedHashMap<>();
        section.optional(key)
                .map(Setting::entries)
                .orElse(Map.of())
                .forEach((left, right) -> right.anyText().ifPresent(text -> pairs.put(left, text)));
        return pairs;
    }

    Map<String, List<String>> lists(String key) {
        return section.optional(key)
                .<Map<String, List<String>>>map(value -> {
                    EntryKeys inner = new EntryKeys(new Section(value, key));
                    return Maps.toMap(value.entries().keySet(), inner::sources);
                })
                .orElse(Map.of());
    }

    private List<String> each(String key, Function<Setting, Optional<String>> read) {
        return section.optional(key).map(Setting::items).orElse(List.of()).stream()
                .flatMap(item -> read.apply(item).stream())
                .toList();
    }

    private static Optional<String> source(Setting value) {
        return value.parse(
                "a name that starts with a source and a dot", text -> text.matches("(?s)[^.]+\\..+") ? text : null);
    }
}
