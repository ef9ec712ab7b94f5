package dev.tributary.operators.source.capture;

import dev.tributary.operators.source.feed.ScanHistory;
import dev.tributary.state.change.SourceSchema;
import java.util.List;
import java.util.Map;

/**
 * All that is checkpointed of one source, as JSON.
 *
 * @param log the type's own position
 * @param held whether a first load or a scan has yet to be brought in step with the log
 * @param maskedSchemas what {@code where} and the masks need to go on from here, and then, marked as held, what the hold of new
 *     columns needs
 * @param filters the {@linkplain SourceFilter#fingerprints fingerprints} of the {@code where} that its rows follow, or will after
 *     the scans that are due
 */
public record CapturePosition(
        int format,
        Object log,
        ScanHistory history,
        boolean held,
        List<SourceSchema> maskedSchemas,
        Map<String, String> filters) {
    static final int FORMAT = 2;

    public CapturePosition {
        filters = filters == null ? Map.of() : Map.copyOf(filters);
    }

    /** Enough of a stored position to tell its format. Format 1 did not say. */
    record Format(int format) {}

    CapturePosition withLog(Object typed) {
        return new CapturePosition(format, typed, history, held, maskedSchemas, filters);
    }
}
