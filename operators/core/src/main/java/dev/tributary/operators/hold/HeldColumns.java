package dev.tributary.operators.hold;

import com.google.common.collect.Multimaps;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The columns of one table that have been held and never read.
 *
 * @param whole whether the table itself is new
 */
public record HeldColumns(TableId table, boolean whole, List<String> columns) {
    public static List<HeldColumns> in(Catalog catalog) {
        return Multimaps.index(catalog.schemas(), SourceSchema::table).asMap().entrySet().stream()
                .map(table -> of(table.getKey(), table.getValue()))
                .filter(held -> !held.columns.isEmpty())
                .toList();
    }

    private static HeldColumns of(TableId table, Collection<SourceSchema> schemas) {
        Set<String> seen = schemas.stream()
                .flatMap(schema -> schema.allColumns().stream())
                .map(column -> Admission.folded(column.name()))
                .collect(Collectors.toSet());
        return new HeldColumns(
                table,
                schemas.stream().allMatch(SourceSchema::isHeld),
                schemas.stream()
                        .flatMap(schema -> schema.held().stream())
                        .filter(column -> seen.add(Admission.folded(column)))
                        .toList());
    }
}
