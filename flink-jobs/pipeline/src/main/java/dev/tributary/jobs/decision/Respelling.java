package dev.tributary.jobs.decision;

import java.util.List;
import java.util.Map;

/**
 * Values of a source column that the warehouse column writes in another way. Its other values stay as they are.
 *
 * @param grades whether they are grades where other sources have only a flag, so that more than their spelling changes
 */
public record Respelling(String table, String column, String source, Recoding recoding, boolean grades)
        implements Subject {

    static final String TYPE = "spelling";
    static final String GRADES = "grades";

    static Respelling read(String table, EntryKeys keys, boolean grades) {
        String source = keys.source("source");
        return new Respelling(table, keys.text("column"), source, Recoding.read(keys, source), grades);
    }

    public Respelling withCodes(Map<String, String> codes) {
        return new Respelling(table, column, source, recoding.withValues(codes), grades);
    }

    @Override
    public Kind kind() {
        return grades ? Kind.CODES : Kind.SPELLING;
    }

    @Override
    public String title() {
        return "In " + source + ", write " + recoding.describe();
    }

    @Override
    public List<String> identity() {
        return List.of(grades ? GRADES : TYPE, source);
    }

    @Override
    public EntryText entry() {
        return new EntryText().text("column", column).text("source", source).then(recoding.entry(source));
    }
}
