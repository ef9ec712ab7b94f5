package dev.tributary.operators.source;

import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** The keys {@code tables} and {@code scan-interval}, which every type of database has. */
public final class TableSettings {
    private TableSettings() {}

    public static List<String> patterns(Section section, String byDefault) {
        Optional<Setting> tables = section.optional("tables");
        if (tables.isEmpty()) {
            return List.of(byDefault);
        }
        if (tables.get().items().isEmpty()) {
            tables.get().report("\"tables\" is empty. Name some, or leave it out to take " + byDefault + ".");
        }
        List<String> patterns = new ArrayList<>();
        for (Setting item : tables.get().items()) {
            item.text().ifPresent(text -> {
                patterns.add(text);
                check(text, item);
            });
        }
        if (patterns.stream().allMatch(text -> text.startsWith(TableSelection.EXCLUSION))) {
            patterns.add(0, byDefault);
        }
        return patterns;
    }

    private static void check(String text, Setting item) {
        List<String> captures = new TablePattern(text, UnaryOperator.identity()).captures();
        if (text.equals(TableSelection.EXCLUSION)) {
            item.report("An exclusion needs a pattern after its \"!\", as in \"!*.audit_*\".");
        } else if (Set.copyOf(captures).size() < captures.size()) {
            item.report(item.written() + " has two captures of one name. Rename one, or replace it with *.");
        }
    }

    public static Duration scanInterval(Section section) {
        return section.optional("scan-interval")
                .flatMap(value -> value.parse("a time with its unit, such as 30s or 5m", TableSettings::interval))
                .orElse(Duration.ofMinutes(1));
    }

    public static @Nullable Duration interval(String text) {
        // Flink would take a bare number for milliseconds.
        Duration interval = text.strip().matches("\\d*") ? Duration.ZERO : TimeUtils.parseDuration(text);
        return interval.toMillis() > 0 ? interval : null;
    }
}
