package dev.tributary.jobs.decision;

import java.util.List;

/**
 * A column that seems to identify the same records in several sources, as {@code match-on} would state it.
 *
 * @param like the column's first source column
 */
public record EntityKey(String table, String column, String like) implements Subject {

    static final String TYPE = "match-on";

    static EntityKey read(String table, EntryKeys keys) {
        return new EntityKey(table, keys.text("column"), keys.source("like"));
    }

    @Override
    public Kind kind() {
        return Kind.MATCH_ON;
    }

    @Override
    public String title() {
        return "Make one row of the rows of " + table + " that have the same " + column;
    }

    @Override
    public List<String> identity() {
        return List.of(TYPE, like);
    }

    @Override
    public EntryText entry() {
        return new EntryText().text("column", column).text("like", like);
    }
}
