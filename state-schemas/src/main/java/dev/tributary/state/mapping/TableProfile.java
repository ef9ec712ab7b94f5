package dev.tributary.state.mapping;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.rule.Rules;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the dictionary knows of one source schema.
 *
 * @param rows the size of the sample
 * @param columns one for each column of the schema, in its order
 * @param references by column, the table that its foreign key refers to, where that is known
 * @param referredColumns by column, the column that its foreign key names there. Format 1 has none.
 */
public record TableProfile(
        SourceSchema schema,
        int rows,
        List<ColumnSketch> columns,
        Map<String, TableId> references,
        Map<String, String> referredColumns) {
    /** What the foreign key on column {@code from} names. */
    public record Referent(
            String from, TableId table, @Nullable String column) {}

    public TableProfile(SourceSchema schema, int rows, List<ColumnSketch> columns, Map<String, TableId> references) {
        this(schema, rows, columns, references, Map.of());
    }

    public TableProfile(SourceSchema schema, int rows, List<ColumnSketch> columns) {
        this(schema, rows, columns, Map.of());
    }

    public TableProfile referring(Map<String, TableId> targets) {
        return new TableProfile(schema, rows, columns, targets);
    }

    /** The same, with the foreign keys of its columns. */
    public TableProfile referring(Collection<Referent> referents) {
        Map<String, TableId> tables = new HashMap<>();
        Map<String, String> named = new HashMap<>();
        referents.forEach(referent -> {
            tables.put(referent.from(), referent.table());
            Optional.ofNullable(referent.column()).ifPresent(key -> named.put(referent.from(), key));
        });
        return new TableProfile(schema, rows, columns, tables, named);
    }

    /** With the zone that the rules give its source, which also holds for the schemas from before the file stated it. */
    public TableProfile zonedBy(Rules rules) {
        String zone = rules.timezones().get(schema.table().source());
        return zone == null ? this : new TableProfile(schema.inZone(zone), rows, columns, references);
    }

    /** Whether it may be stored. */
    public boolean redacted() {
        return columns.stream().allMatch(sketch -> sketch.redaction() != null || sketch.present() == 0);
    }

    public Optional<Referent> referent(String column) {
        return Optional.ofNullable(references.get(column))
                .map(table -> new Referent(column, table, referredColumns.get(column)));
    }

    public TableProfile {
        columns = List.copyOf(columns);
        references = Map.copyOf(references);
        referredColumns = referredColumns == null ? Map.of() : Map.copyOf(referredColumns);
        checkArgument(columns.size() == schema.columns().size(), "Every column of %s is sketched", schema.table());
    }
}
