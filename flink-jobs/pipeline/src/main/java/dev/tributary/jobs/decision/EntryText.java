package dev.tributary.jobs.decision;

import dev.tributary.operators.settings.YamlText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of one entry of the decisions file, as they are written. Empty lists and mappings are left out. */
public final class EntryText {

    private final List<String> lines = new ArrayList<>();

    EntryText() {}

    EntryText text(String key, @Nullable String text) {
        return text == null ? this : line(key, YamlText.value(text));
    }

    EntryText texts(String key, Collection<String> texts) {
        return texts.isEmpty() ? this : line(key, YamlText.list(texts));
    }

    /** Each pair has a line of its own, so that a change of one shows as such. */
    EntryText pairs(String key, Map<String, String> pairs) {
        if (!pairs.isEmpty()) {
            lines.add(key + ":");
            pairs.forEach((left, right) -> line("  " + YamlText.scalar(left), YamlText.value(right)));
        }
        return this;
    }

    EntryText then(EntryText other) {
        lines.addAll(other.lines);
        return this;
    }

    List<String> lines() {
        return List.copyOf(lines);
    }

    private EntryText line(String key, String value) {
        lines.add(key + ": " + value);
        return this;
    }
}
