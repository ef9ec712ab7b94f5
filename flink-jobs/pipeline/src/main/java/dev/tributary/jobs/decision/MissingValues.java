package dev.tributary.jobs.decision;

import java.util.List;

/** Values of a source column that seem to stand for no value. */
public record MissingValues(String table, String column, String source, Recoding recoding) implements Subject {

    static final String TYPE = "missing";

    static MissingValues read(String table, EntryKeys keys) {
        String source = keys.source("source");
        return new MissingValues(table, keys.text("column"), source, Recoding.read(keys, source));
    }

    @Override
    public Kind kind() {
        return Kind.MISSING;
    }

    @Override
    public String title() {
        return "In " + source + ", read " + recoding.describe();
    }

    @Override
    public List<String> identity() {
        return List.of(TYPE, source);
    }

    @Override
    public EntryText entry() {
        return new EntryText().text("column", column).text("source", source).then(recoding.entry(source));
    }
}
