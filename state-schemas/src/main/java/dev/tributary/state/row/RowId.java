package dev.tributary.state.row;

import java.util.List;

/** A row's identity in the warehouse: its {@code _source} and {@code _key}. */
public record RowId(String source, String key) implements Comparable<RowId> {
    /** Starts the {@code _source} of a row that Tributary makes from others. No source's name has it. */
    public static final String MADE = "+";

    public static final String PREDICTED = MADE + "predicted.";
    public static final String MATCHED = MADE + "matched.";
    public static final String LINKED = MADE + "linked.";
    /** Of a link between two rows, on its way to the warehouse. */
    public static final String LINK = MADE + "link.";
    /** Of an entity whose one row can match no other. */
    public static final String SINGLE = MADE + "single.";

    /** Each way in which an entity's {@code _source} can start. */
    public static final List<String> ENTITIES = List.of(MATCHED, SINGLE, LINKED);

    /** Of the member of a dimension that a NULL refers to. */
    public static final String UNKNOWN = MADE + "unknown";

    /** Of a member that facts refer to, and that the source whose name follows does not have. */
    public static final String INFERRED = MADE + "inferred.";

    @Override
    public int compareTo(RowId other) {
        int bySource = source.compareTo(other.source);
        return bySource != 0 ? bySource : key.compareTo(other.key);
    }
}
