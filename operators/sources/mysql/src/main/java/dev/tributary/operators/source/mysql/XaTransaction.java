package dev.tributary.operators.source.mysql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the log has of an XA transaction before its fate is known. It is not checkpointed. */
final class XaTransaction {
    private static final long MOST_BYTES = 4 << 20;

    final Set<TableName> tables = new HashSet<>();
    String id = "";
    boolean hasStatements;

    /** Its table maps and row events. It is null if they are too many to keep, or if some were rolled back. */
    @Nullable
    List<LogEvent> events = new ArrayList<>();

    private long bytes;

    void add(LogEvent event, TableName table) {
        tables.add(table);
        bytes += event.body().length;
        if (events != null && bytes <= MOST_BYTES) {
            events.add(event);
        } else {
            events = null;
        }
    }

    void add(StatementEffect effect) {
        if (effect instanceof StatementEffect.XaEnd end) {
            id = end.id();
        } else if (effect instanceof StatementEffect.Rollback) {
            events = null;
        }
        hasStatements |= effect instanceof StatementEffect.UnloggedRows;
    }
}
