package dev.tributary.state.link;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * All that the linker needs to compare two rows.
 *
 * @param rows how many it was fitted on
 */
public record LinkModel(long rows, List<LinkColumn> columns) {
    /** A line or two for {@code status}. */
    public String summary() {
        return "Compares " + columns.stream().map(LinkColumn::name).collect(joining(", ")) + ".";
    }
}
