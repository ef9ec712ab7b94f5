package dev.tributary.state.model;

import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Consolidation;
import dev.tributary.state.rule.Series;
import dev.tributary.state.value.Kind;

/** The part that a column can take in a model. */
public enum Role {
    NUMBER,
    /** It takes part in reduction alone, and only if it has few values. */
    CATEGORY,
    /** Keys, references, Tributary's own columns, and types that have no distances. */
    NONE;

    public static Role of(TargetTable table, int slot) {
        TargetColumn column = table.columns().get(slot);
        Kind kind = column.type().kind();
        if (column.identifier() || column.name().startsWith("_") || isKeyByRule(table, column.name())) {
            return NONE;
        }
        if (kind.isNumeric()) {
            return NUMBER;
        }
        return kind == Kind.TEXT || kind == Kind.BOOLEAN ? CATEGORY : NONE;
    }

    private static boolean isKeyByRule(TargetTable table, String column) {
        Consolidation consolidation = table.grouping().consolidation();
        Series series = table.grouping().series();
        return (consolidation != null && consolidation.matched().contains(column))
                || (series != null && series.by().contains(column))
                || table.modelling().references().stream()
                        .anyMatch(reference -> reference.column().equals(column));
    }
}
