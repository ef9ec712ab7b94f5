package dev.tributary.jobs.decision;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSortedMap;
import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The views that have been drafted for one source. They are decided together, because each is written for the others.
 *
 * @param table the name of the first
 * @param pins by warehouse table, the source tables that the views read, and that only a pin keeps loaded
 */
public record DraftedViews(String table, String source, List<View> views, Map<String, List<String>> pins)
        implements Subject {

    static final String TYPE = "views";

    /** As a source's {@code views} would state it. */
    public record View(String name, List<String> key, String sql) {}

    public DraftedViews {
        views = List.copyOf(views);
        pins = ImmutableSortedMap.copyOf(pins);
    }

    static DraftedViews read(String table, EntryKeys keys) {
        List<View> views = new ArrayList<>();
        keys.section().required("views").map(Setting::entries).orElse(Map.of()).forEach((name, value) -> {
            EntryKeys view = new EntryKeys(new Section(value, "a view"));
            views.add(new View(name, view.texts("key"), view.text("sql")));
            view.section().finish();
        });
        return new DraftedViews(table, keys.text("source"), views, keys.lists("pins"));
    }

    @Override
    public Kind kind() {
        return Kind.VIEWS;
    }

    @Override
    public String title() {
        return "Reshape " + views.stream().map(View::name).collect(joining(", ")) + " of source " + source
                + " by the drafted views";
    }

    @Override
    public List<String> identity() {
        return List.of(TYPE, source);
    }

    @Override
    public EntryText entry() {
        EntryText each = new EntryText();
        views.forEach(view -> each.nested(
                view.name(), new EntryText().texts("key", view.key()).block("sql", view.sql())));
        return new EntryText().text("source", source).nested("views", each).lists("pins", pins);
    }
}
