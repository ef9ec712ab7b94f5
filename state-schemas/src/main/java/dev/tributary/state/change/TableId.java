package dev.tributary.state.change;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * A source table. Its text form, such as {@code north.patients}, is what pins and {@code _source} use.
 *
 * @param source a source's name, which has no dot
 * @param name unique within the source. That of a fleet's member ends in its {@link Captures}.
 */
public record TableId(String source, String name) {
    public TableId {
        checkArgument(source.indexOf('.') < 0, "A source's name has no dot: %s", source);
    }

    /** Reads the text form. */
    public static TableId parse(String text) {
        int dot = text.indexOf('.');
        return new TableId(text.substring(0, dot), text.substring(dot + 1));
    }

    /** What its source's {@code tables} have captured from its name. */
    public Captures captures() {
        return Captures.ending(name);
    }

    /** Whether it is one of the tables of a fleet. Only sources and the row store's buckets know of those. */
    public boolean isMember() {
        return name.endsWith("}") && !captures().isEmpty();
    }

    /** The table that mappings, pins and {@code _source} know: for a member its fleet's, and otherwise itself. */
    public TableId whole() {
        return isMember()
                ? new TableId(
                        source,
                        name.substring(0, name.length() - captures().toString().length()))
                : this;
    }

    @Override
    public String toString() {
        return source + "." + name;
    }
}
