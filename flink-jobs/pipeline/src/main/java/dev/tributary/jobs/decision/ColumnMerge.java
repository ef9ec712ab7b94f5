package dev.tributary.jobs.decision;

import dev.tributary.state.rule.Separation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A source column that may belong in a warehouse column, once its codes or its unit are changed if need be.
 *
 * @param like the warehouse column's first source column
 * @param members the source columns that it has under other names. A column with a pin takes no others unasked, so these are pinned too.
 */
public record ColumnMerge(
        String table, String column, String source, String like, List<String> members, Recoding recoding)
        implements Subject {

    static final String TYPE = "column";

    public ColumnMerge {
        members = List.copyOf(members);
    }

    static ColumnMerge read(String table, EntryKeys keys) {
        String source = keys.source("source");
        return new ColumnMerge(
                table,
                keys.text("column"),
                source,
                keys.source("like"),
                keys.sources("members"),
                Recoding.read(keys, source));
    }

    public ColumnMerge withCodes(Map<String, String> codes) {
        return new ColumnMerge(table, column, source, like, members, recoding.withValues(codes));
    }

    /** What rejecting it keeps apart. */
    public Separation separation() {
        return new Separation(source, like);
    }

    @Override
    public Kind kind() {
        if (recoding.conversion() != null) {
            return Kind.UNITS;
        }
        return recoding.values().isEmpty() ? Kind.COLUMN : Kind.CODES;
    }

    @Override
    public String title() {
        String changes = recoding.describe();
        return "Put " + source + " into " + table + "." + column + (changes.isEmpty() ? "" : ", with " + changes);
    }

    @Override
    public List<String> identity() {
        return Stream.concat(Stream.of(TYPE), Stream.of(source, like).sorted()).toList();
    }

    @Override
    public EntryText entry() {
        return new EntryText()
                .text("column", column)
                .text("source", source)
                .text("like", like)
                .texts("members", members)
                .then(recoding.entry(source));
    }
}
