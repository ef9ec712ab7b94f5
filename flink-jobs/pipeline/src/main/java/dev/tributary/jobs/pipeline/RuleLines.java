package dev.tributary.jobs.pipeline;

import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.TextLines;
import dev.tributary.state.change.TableId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the file's rules and pins stand, for mistakes that show only once the sources are read. */
public final class RuleLines {
    private final FileLine file;
    private final Map<Key, FileLine> places = new HashMap<>();

    private final Map<TableId, TextLines> views = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    private record Key(
            String table, @Nullable String column, @Nullable String pin) {}

    RuleLines(String file) {
        this.file = new FileLine(file, 0);
    }

    /** The places in the model's files that have no effect, each with what to do instead. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    void note(String note) {
        notes.add(note);
    }

    public FileLine table(String table) {
        return find(table, null, null);
    }

    public FileLine column(String table, String column) {
        return find(table, column, null);
    }

    /** The place of an entry in a table's {@code from}. */
    public FileLine pin(String table, String pin) {
        return find(table, null, pin);
    }

    /** The place of an entry in a column's {@code from}. */
    public FileLine pin(String table, String column, String pin) {
        return find(table, column, pin);
    }

    /** The place of a cleaning rule's key, in a column or else in the table. */
    public FileLine rule(String table, @Nullable String column, String key) {
        return find(table, column, key);
    }

    /** The place in a view's SQL that {@link TextLines#lineOf} gives. */
    public FileLine view(TableId view, int position) {
        TextLines sql = views.get(view);
        return sql == null ? file : sql.lineOf(position);
    }

    void putView(TableId view, TextLines sql) {
        views.put(view, sql);
    }

    /** Rules and pins share one map. They cannot collide, because a pin contains a dot and a rule's key does not. */
    void putRule(String table, @Nullable String column, String key, FileLine place) {
        put(table, column, key, place);
    }

    void put(String table, @Nullable String column, @Nullable String pin, FileLine place) {
        places.put(new Key(table, column, pin), place);
    }

    private FileLine find(String table, @Nullable String column, @Nullable String pin) {
        return places.getOrDefault(new Key(table, column, pin), file);
    }
}
