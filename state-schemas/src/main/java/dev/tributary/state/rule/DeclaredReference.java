package dev.tributary.state.rule;

import java.util.List;

/** A foreign key of the model: the values in {@code columns} must be those in {@code key} of some row of {@code table}. */
public record DeclaredReference(List<String> columns, String table, List<String> key) {
    public DeclaredReference {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
    }
}
