package dev.tributary.state.link;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What decides when a table's model is fitted.
 *
 * @param rows by source table, how many it has
 * @param changes how often a compared value has changed since the last fit
 * @param last null before the first fit
 * @param reblocking whether some rows may still be in the blocks of the model before
 */
public record FitProgress(
        Map<String, Long> rows, long changes, @Nullable Fit last, boolean reblocking) {
    public static final FitProgress NONE = new FitProgress(Map.of(), 0, null, false);

    /** What a fit has seen, whether or not its model was adopted. */
    public record Fit(List<LinkColumn> columns, Map<String, Long> rows, long epochMillis) {}
}
