package dev.tributary.state.rule;

import dev.tributary.state.change.TableId;
import java.util.List;

/**
 * One entry of a source's {@code views}.
 *
 * @param key the columns that tell its rows apart; empty if equal rows are all kept
 * @param zone the one in which its SQL reads and shows zoned times
 * @param definition a hash of the rest, and of the definitions of the earlier views that its SQL may read
 */
public record ViewRule(TableId table, List<String> key, String sql, String zone, String definition) {
    public ViewRule {
        key = List.copyOf(key);
    }
}
