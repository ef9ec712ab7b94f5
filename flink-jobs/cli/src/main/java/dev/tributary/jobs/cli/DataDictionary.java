package dev.tributary.jobs.cli;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.source.files.CsvTable;
import dev.tributary.state.Refusal;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file that describes the columns of a file that is to be matched, with a row for each. */
final class DataDictionary {
    static final DataDictionary NONE = new DataDictionary(Path.of(""), Map.of());

    /** By the first word of a type's name in the usual dialects of SQL. */
    private static final Map<Pattern, ColumnType> TYPES = Map.of(
            Pattern.compile("(tiny|small|medium|big)?(int|integer|serial)\\d?"), ColumnType.BIGINT,
            Pattern.compile("numeric|decimal|number|real|double|float\\d?"), ColumnType.NUMERIC,
            Pattern.compile("n?(var)?char2?|character|string|(medium|long)?text|uuid"), ColumnType.TEXT,
            Pattern.compile("bool(ean)?"), ColumnType.BOOLEAN,
            Pattern.compile("date"), ColumnType.DATE,
            Pattern.compile("timestamp(tz)?|datetime2?"), ColumnType.TIMESTAMP);

    private static final Splitter TYPE_WORDS =
            Splitter.on(CharMatcher.anyOf(" (")).limit(2);

    private final Path path;
    private final Map<String, Entry> entries;

    private record Entry(String type, String description) {
        static final Entry EMPTY = new Entry("", "");
    }

    private DataDictionary(Path path, Map<String, Entry> entries) {
        this.path = path;
        this.entries = entries;
    }

    static DataDictionary read(Path path) {
        CsvTable file = CsvTable.read(path);
        List<String> header =
                file.schema().columnNames().stream().map(Words::letters).toList();
        if (!header.contains("column") || !header.contains("description")) {
            throw new Refusal("Cannot read descriptions from " + path
                    + ": its header must have \"column\" and \"description\", and may have \"type\".");
        }
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (Cells row : file.rows()) {
            List<@Nullable String> cells = row.values();
            UnaryOperator<String> cell = name -> header.contains(name)
                    ? Strings.nullToEmpty(cells.get(header.indexOf(name))).strip()
                    : "";
            entries.putIfAbsent(cell.apply("column"), new Entry(cell.apply("type"), cell.apply("description")));
        }
        return new DataDictionary(path, entries);
    }

    /** Refuses a dictionary that is about other columns than these. */
    void check(List<SourceColumn> columns, Path file) {
        if (!entries.isEmpty() && columns.stream().noneMatch(column -> entries.containsKey(column.name()))) {
            throw new Refusal(path + " describes no column of " + file + ". Name each as that file's header does.");
        }
    }

    /** The column with its description, and with its stated type if no values show one. */
    SourceColumn describe(SourceColumn column, String name) {
        Entry entry = entries.getOrDefault(column.name(), Entry.EMPTY);
        String word =
                TYPE_WORDS.splitToList(entry.type().toLowerCase(Locale.ROOT)).get(0);
        ColumnType type = TYPES.entrySet().stream()
                .filter(known -> column.type().kind() == Kind.UNKNOWN
                        && known.getKey().matcher(word).matches())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(column.type());
        return new SourceColumn(
                name, type, column.notation(), column.role(), entry.description(), column.lineage(), column.unit());
    }

    /** A table is described in a row with its name in place of a column's. */
    String ofTable(String table) {
        return entries.getOrDefault(table, Entry.EMPTY).description();
    }
}
