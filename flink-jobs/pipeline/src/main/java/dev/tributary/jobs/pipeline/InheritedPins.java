package dev.tributary.jobs.pipeline;

import dev.tributary.operators.settings.Glob;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.TableRule;
import java.util.List;
import java.util.stream.Stream;

/** Gives each follower a copy of its original's pins, except for what it has pinned itself. */
record InheritedPins(Likes likes, List<TableRule> written) {
    List<TableRule> rules() {
        return written.stream().map(this::withCopies).toList();
    }

    private TableRule withCopies(TableRule table) {
        List<String> elsewhere = written.stream()
                .filter(other -> !other.name().equals(table.name()))
                .flatMap(other -> other.from().stream())
                .toList();
        TableRule rule = table.pinTables(copies(table.from(), written.stream().flatMap(any -> any.from().stream())));
        for (ColumnRule column : table.columns()) {
            List<String> copies =
                    copies(column.from(), table.columns().stream().flatMap(any -> any.from().stream())).stream()
                            .filter(copy -> elsewhere.stream().noneMatch(own -> covers(own + ".*", copy)))
                            // Where the follower fills this column from the same table, it has chosen another column.
                            .filter(copy -> column.from().stream().noneMatch(own -> covers(tableOf(own) + ".*", copy)))
                            .toList();
            rule = rule.pin(column.name(), copies);
        }
        return rule;
    }

    private List<String> copies(List<String> pins, Stream<String> taken) {
        List<String> own = taken.toList();
        return pins.stream()
                .flatMap(pin -> likes.copies(pin).stream())
                .filter(copy -> own.stream().noneMatch(pin -> covers(pin, copy)))
                .toList();
    }

    /** Whether a pin that names the follower covers a copy. One with a star for the source is for the original too. */
    private static boolean covers(String pin, String copy) {
        return Likes.sourceOf(pin).equals(Likes.sourceOf(copy)) && new Glob(pin).matches(copy);
    }

    private static String tableOf(String columnPin) {
        return columnPin.substring(0, columnPin.lastIndexOf('.'));
    }
}
