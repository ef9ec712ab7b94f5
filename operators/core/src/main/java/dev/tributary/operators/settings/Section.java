package dev.tributary.operators.settings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A mapping with a fixed set of keys. The keys that were asked for are the known ones. */
public final class Section {
    private final Setting value;
    private final String what;
    private final Map<String, Setting> entries;
    private final Map<String, Setting> inherited = new HashMap<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final List<String> missing = new ArrayList<>();

    /** Messages call it {@code what}, such as "a files source". */
    public Section(Setting value, String what) {
        this.value = value;
        this.what = what;
        this.entries = value.entries();
    }

    public Optional<Setting> optional(String key) {
        known.add(key);
        return Optional.ofNullable(entries.getOrDefault(key, inherited.get(key)));
    }

    public Optional<Setting> required(String key) {
        if (!entries.containsKey(key) && !inherited.containsKey(key)) {
            missing.add(key);
        }
        return optional(key);
    }

    /** Takes another section's value for a key that this one lacks. */
    public void inherit(String key, Section other) {
        Optional.ofNullable(other.entries.get(key)).ifPresent(theirs -> inherited.put(key, theirs));
    }

    /** As {@link #inherit}, but if both have a mapping for the key, it takes those entries that its own lacks. */
    public void inheritEntries(String key, Section other) {
        inherit(key, other);
        Setting theirs = other.entries.get(key);
        if (theirs != null) {
            entries.computeIfPresent(key, (same, own) -> own.over(theirs));
        }
    }

    /** Reports the keys that nobody asked for, and the required ones that are absent and not just misspelt. */
    public void finish() {
        entries.forEach((key, entry) -> {
            if (known.contains(key)) {
                return;
            }
            Optional<String> meant = DidYouMean.nearest(key, known);
            meant.ifPresent(missing::remove);
            // A comma or a missing space turns part of a password into a key without a value.
            boolean maybeSecret = known.contains("password") && entry.isEmpty();
            entry.report("Unknown key " + (maybeSecret ? "without a value" : entry.label()) + " in " + what + "."
                    + (meant.isPresent()
                            ? DidYouMean.didYouMean(key, known)
                            : " The keys are " + String.join(", ", known) + "."));
        });
        if (value.isMapping() || value.isEmpty()) {
            missing.forEach(key -> value.report("\"" + key + "\" is missing from " + what + "."));
        }
    }
}
