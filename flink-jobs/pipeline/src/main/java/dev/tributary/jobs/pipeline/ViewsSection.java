package dev.tributary.jobs.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.tributary.operators.match.Naming;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import dev.tributary.operators.settings.TextLines;
import dev.tributary.state.change.TableId;
import dev.tributary.state.rule.ViewRule;
import dev.tributary.state.serializer.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the {@code views} of the sources. Their SQL is checked by the plan, which knows the tables. */
final class ViewsSection {
    private final List<ViewRule> views = new ArrayList<>();
    private final RuleLines places;
    private final String zone;

    private ViewsSection(RuleLines places, String zone) {
        this.places = places;
        this.zone = zone;
    }

    /** Takes each source's {@code views} by its name, in the file's order, and the warehouse's zone. */
    static List<ViewRule> read(Map<String, Setting> sources, Likes likes, RuleLines places, String zone) {
        ViewsSection section = new ViewsSection(places, zone);
        sources.forEach((source, views) -> {
            String original = likes.originals().getOrDefault(source, source);
            Set<FileLine> inherited = original.equals(source) || !sources.containsKey(original)
                    ? Set.of()
                    : sources.get(original).entries().values().stream()
                            .map(Setting::place)
                            .collect(Collectors.toSet());
            views.entries()
                    .forEach((name, view) ->
                            section.view(source, name, view, inherited.contains(view.place()) ? original : source));
        });
        return section.views;
    }

    /** {@code author} is the source for which the view is written: its own, or the one that it is {@code like}. */
    private void view(String source, String name, Setting value, String author) {
        if (!Naming.snakeCase(name).equals(name)) {
            value.report("A view's name must be in snake_case, such as \"" + Naming.snakeCase(name) + "\".");
        }
        Section section = new Section(value, "a view");
        List<String> key = section.optional("key").stream()
                .flatMap(columns -> columns.items().stream())
                .flatMap(column -> column.text().stream())
                .distinct()
                .toList();
        Optional<Setting> sql = section.required("sql");
        section.finish();
        Optional<String> text = sql.flatMap(Setting::text)
                .map(written -> written.replaceFirst(";\\s*\\z", ""))
                .map(written -> author.equals(source) ? written : requalified(written, author, source));
        if (text.isPresent() && !source.isEmpty()) {
            TableId table = new TableId(source, name);
            TextLines lines = TextLines.of(sql.orElseThrow());
            checkComments(sql.orElseThrow(), lines, text.get());
            places.putView(table, lines);
            views.add(new ViewRule(table, key, text.get(), zone, definition(table, key, text.get())));
        }
    }

    /** The SQL with {@code mrs2.person} for each {@code mrs.person} that is not in a text. */
    private static String requalified(String sql, String author, String source) {
        String qualifier = "(?<![\\w.`])(`?)" + Pattern.quote(Naming.snakeCase(author)) + "\\1(?=\\s*\\.)";
        return Pattern.compile("'[^']*'|--.*|" + qualifier)
                .matcher(sql)
                .replaceAll(found -> found.group(1) == null ? "$0" : "`" + Naming.snakeCase(source) + "`");
    }

    /** YAML joins folded lines, and SQL's comment would then run on over the next one. */
    private static void checkComments(Setting sql, TextLines lines, String text) {
        for (int i = 0; i < lines.written().size() - 1; i++) {
            String line = lines.written().get(i).strip();
            boolean comment = line.replaceAll("'[^']*'", "").contains("--");
            if (comment && text.contains(line + " ")) {
                sql.report("This SQL has a comment, and YAML joins its lines, so the comment would hide what follows."
                        + " Start it with \"sql: |\".");
                return;
            }
        }
    }

    private String definition(TableId table, List<String> key, String sql) {
        List<String> mentioned = views.stream()
                .filter(view -> Pattern.compile(
                                "\\b" + Pattern.quote(view.table().name()) + "\\b")
                        .matcher(sql)
                        .find())
                .map(ViewRule::definition)
                .toList();
        return Hashing.sha256()
                .hashString(Json.write(List.of(table, key, sql, zone, mentioned)), UTF_8)
                .toString();
    }
}
