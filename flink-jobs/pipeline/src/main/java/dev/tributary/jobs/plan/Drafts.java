package dev.tributary.jobs.plan;

import dev.tributary.operators.settings.YamlText;

import com.google.common.collect.Multimaps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The views that {@code plan} proposes, each with the name of the table that it stands in for, and its entries for a model.
 *
 * @param views in the order in which the file must have them
 * @param pins by warehouse table, the source tables that those views read, and that only a {@code from} keeps loaded
 */
public record Drafts(List<View> views, Map<String, List<String>> pins, List<DraftedEntry> entries) {
    private static final String INDENT = "    ";

    /**
     * One proposed view.
     *
     * @param why a sentence for each thing that it does
     */
    public record View(String source, String name, List<String> key, List<String> why, String sql) {}

    /** A block for each source, indented as an entry of {@code sources} needs it, and one with the pins. */
    List<String> text() {
        List<String> lines = new ArrayList<>();
        Multimaps.index(views, View::source).asMap().forEach((source, own) -> {
            lines.addAll(List.of("", "Drafted views of source " + source + ". Check them, and add them to its entry."));
            lines.add(INDENT + "views:");
            own.forEach(view -> yaml(view).forEach(line -> lines.add(INDENT + "  " + line)));
        });
        if (!pins.isEmpty()) {
            lines.addAll(List.of(
                    "", "A table that a view reads stays loaded only if it is pinned. Add these under \"tables\"."));
            pins.forEach((table, from) ->
                    lines.addAll(List.of("  " + YamlText.scalar(table) + ":", INDENT + "from: " + YamlText.list(from))));
        }
        if (!views.isEmpty()) {
            lines.addAll(List.of(
                    "",
                    "Views change the tables. If you add any, run plan again for the other rules.",
                    "A view that stands in for a table that is loaded already needs run --rebuild."));
        }
        return lines;
    }

    /** A {@code tables} section with the entries, or nothing. */
    List<String> tables() {
        return entries.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of("tables:"), entries.stream().flatMap(entry -> entry.yaml().stream()))
                        .toList();
    }

    private static List<String> yaml(View view) {
        List<String> lines = new ArrayList<>();
        view.why().forEach(reason -> lines.add("# " + YamlText.comment(reason)));
        lines.add(YamlText.scalar(view.name()) + ":");
        if (!view.key().isEmpty()) {
            lines.add("  key: " + YamlText.list(view.key()));
        }
        lines.add("  sql: |");
        // The file would read a variable.
        view.sql().replace("${", "$${").lines().forEach(line -> lines.add(INDENT + line));
        return lines;
    }
}
