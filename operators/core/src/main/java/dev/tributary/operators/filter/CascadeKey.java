package dev.tributary.operators.filter;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Columns of one table that name a row of another, or of the same. Tables go by their names within the source.
 *
 * @param declared whether the source has it as a foreign key, so that no row is deleted while another names it
 */
public record CascadeKey(String child, List<String> columns, String parent, List<String> keys, boolean declared)
        implements Serializable {
    public CascadeKey {
        columns = List.copyOf(columns);
        keys = List.copyOf(keys);
    }

    /** The same key among the rows that agree in these further columns. */
    public CascadeKey within(List<String> more) {
        List<String> added =
                more.stream().filter(column -> !keys.contains(column)).toList();
        return new CascadeKey(
                child,
                Stream.concat(columns.stream(), added.stream()).toList(),
                parent,
                Stream.concat(keys.stream(), added.stream()).toList(),
                declared);
    }
}
