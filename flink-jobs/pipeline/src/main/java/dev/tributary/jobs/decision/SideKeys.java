package dev.tributary.jobs.decision;

import com.google.common.primitives.Ints;
import dev.tributary.operators.settings.Setting;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.RowDecision;
import dev.tributary.state.rule.SeenRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys of the decisions file that say which rows a decision was about, and what they were like. */
final class SideKeys {
    private static final String FIRST = "first-side";
    private static final String SECOND = "second-side";

    private SideKeys() {}

    static EntryText write(@Nullable RowDecision sides) {
        return sides == null
                ? new EntryText()
                : new EntryText().rows(FIRST, texts(sides.first())).rows(SECOND, texts(sides.second()));
    }

    /** Null if the entry has neither key. */
    static @Nullable RowDecision read(RowLink link, EntryKeys keys, Setting entry) {
        List<SeenRow> first = side(keys, FIRST);
        List<SeenRow> second = side(keys, SECOND);
        if (first.isEmpty() && second.isEmpty()) {
            return null;
        }
        RowDecision sides = new RowDecision(first, second);
        if (first.isEmpty() || second.isEmpty() || !sides.named().equals(link.rows())) {
            entry.report("\"" + FIRST + "\" and \"" + SECOND + "\" must start with the rows under \"first\" and"
                    + " \"second\". Mend them, or leave both out.");
        } else if (sides.ids().stream().distinct().count() < sides.ids().size()) {
            entry.report("A row is given twice under \"" + FIRST + "\" and \"" + SECOND + "\". Keep one.");
        }
        return sides;
    }

    private static List<List<String>> texts(List<SeenRow> side) {
        List<List<String>> rows = new ArrayList<>();
        for (SeenRow row : side) {
            List<String> parts =
                    new ArrayList<>(List.of(row.id().source(), row.id().key()));
            row.marks().forEach((column, mark) -> parts.add(column + "=" + mark));
            rows.add(parts);
        }
        return rows;
    }

    private static List<SeenRow> side(EntryKeys keys, String key) {
        List<SeenRow> rows = new ArrayList<>();
        for (Setting item : keys.section().optional(key).map(Setting::items).orElse(List.of())) {
            row(item.items().stream().flatMap(part -> part.anyText().stream()).toList())
                    .ifPresentOrElse(
                            rows::add,
                            () -> item.reject("a source table, a key and marks, as in [north.patients, 17, name=41]"));
        }
        return rows;
    }

    private static Optional<SeenRow> row(List<String> parts) {
        if (parts.size() < 2) {
            return Optional.empty();
        }
        Map<String, Integer> marks = new HashMap<>();
        for (String part : parts.subList(2, parts.size())) {
            int sign = part.lastIndexOf('=');
            Integer mark = Ints.tryParse(part.substring(sign + 1));
            if (sign < 0 || mark == null) {
                return Optional.empty();
            }
            marks.put(part.substring(0, sign), mark);
        }
        return Optional.of(new SeenRow(new RowId(parts.get(0), parts.get(1)), marks));
    }
}
