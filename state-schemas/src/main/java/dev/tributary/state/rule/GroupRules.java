package dev.tributary.state.rule;

import org.jspecify.annotations.Nullable;

/** The rules of a table that look at several of its rows together. */
public record GroupRules(
        @Nullable Consolidation consolidation, @Nullable Series series) {
    public static final GroupRules NONE = new GroupRules(null, null);

    public @Nullable Linking linking() {
        return consolidation == null ? null : consolidation.linking();
    }
}
