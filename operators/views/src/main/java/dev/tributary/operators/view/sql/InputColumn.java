package dev.tributary.operators.view.sql;

import dev.tributary.operators.match.Naming;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.ColumnType;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A column of a source table, as views see it.
 *
 * @param name as SQL spells it
 * @param type holds the column's values in every schema of the table
 * @param elsewhere by schema, its index there, or -1, if a rename means that its name does not find it
 */
public record InputColumn(TableId table, String name, ColumnType type, Map<Long, Integer> elsewhere) {
    /** The names of a schema's columns in SQL. Two that would be alike in snake_case stay as they are written. */
    public static List<String> namesIn(SourceSchema schema) {
        List<String> labels = schema.columns().stream().map(SourceColumn::label).toList();
        List<String> snakes = labels.stream().map(Naming::snakeCase).toList();
        return labels.stream()
                .map(label ->
                        Collections.frequency(snakes, Naming.snakeCase(label)) == 1 ? Naming.snakeCase(label) : label)
                .toList();
    }

    /** Its index in a schema whose columns have these names, or -1. */
    public int indexIn(SourceSchema schema, List<String> names) {
        return elsewhere.getOrDefault(schema.id(), find(name, names));
    }

    /** As in a pin, a name that differs only in case and punctuation will do, if there is just one. */
    static int find(String name, List<String> names) {
        if (names.contains(name) || Words.letters(name).isEmpty()) {
            return names.indexOf(name);
        }
        List<String> letters = names.stream().map(Words::letters).toList();
        int first = letters.indexOf(Words.letters(name));
        return first == letters.lastIndexOf(Words.letters(name)) ? first : -1;
    }
}
