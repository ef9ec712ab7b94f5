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
        EntryText each = new EntryText();
        pairs.forEach(each::text);
        return nested(key, each);
    }

    EntryText lists(String key, Map<String, List<String>> lists) {
        EntryText each = new EntryText();
        lists.forEach(each::texts);
        return nested(key, each);
    }

    /** A list of lists, each on a line of its own. */
    EntryText rows(String key, List<List<String>> rows) {
        EntryText each = new EntryText();
        rows.forEach(row -> each.lines.add("- " + YamlText.list(row)));
        return nested(key, each);
    }

    EntryText nested(String key, EntryText inner) {
        if (!inner.lines.isEmpty()) {
            lines.add(YamlText.scalar(key) + ":");
            inner.lines.forEach(line -> lines.add("  " + line));
        }
        return this;
    }

    /** Text of several lines, on as many if nothing in it needs an escape. */
    EntryText block(String key, String text) {
        String joined = text.replace('\n', ' ');
        if (!YamlText.comment(joined).equals(joined) || !text.strip().equals(text)) {
            return text(key, text);
        }
        line(key, "|-");
        YamlText.literal(text).lines().forEach(line -> lines.add("  " + line));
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
        lines.add(YamlText.scalar(key) + ": " + value);
        return this;
    }
}
