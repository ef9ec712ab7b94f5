package dev.tributary.operators.warehouse.postgres.adopt;

import com.google.common.collect.Lists;
import dev.tributary.state.change.Masked;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.rule.Conversion;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A source table's mappings run backwards: a schema with a column for each warehouse column that the table has ever
 * filled, and values that conform to what the warehouse holds. For a table that keeps its types, it is the table's own.
 */
final class InverseMapping {
    private final SourceSchema schema;

    private final List<String> columns = new ArrayList<>();
    private final List<UnaryOperator<String>> originals = new ArrayList<>();

    /** Takes the mappings of one table, oldest first. */
    InverseMapping(List<Mapping> mappings) {
        Mapping latest = mappings.get(mappings.size() - 1);
        Map<String, SourceColumn> byTarget = new LinkedHashMap<>();
        List<String> hashed = new ArrayList<>();
        Map<String, SourceColumn> excluded = new HashMap<>();
        Map<String, String> blurred = new HashMap<>();
        String keyId = "";
        for (Mapping mapping : Lists.reverse(mappings)) {
            Masked masked = mapping.schema().masked();
            masked.excluded().forEach(column -> excluded.putIfAbsent(column.name(), column));
            keyId = keyId.isEmpty() ? masked.keyId() : keyId;
            for (int i = 0; i < mapping.bindings().size(); i++) {
                Binding binding = mapping.bindings().get(i);
                SourceColumn column = mapping.schema().columns().get(i);
                SourceColumn later = byTarget.get(binding.column());
                if (later == null) {
                    columns.add(binding.column());
                    originals.add(inverse(binding));
                    if (mapping.schema().masked().hashed().contains(column.name())) {
                        hashed.add(column.name());
                    } else if (masked.alters(column.name())) {
                        blurred.put(column.name(), masked.maskOf(column.name()));
                    }
                }
                byTarget.put(binding.column(), retyped(later == null ? column : later, column.type(), binding));
            }
        }

        this.schema = SourceSchema.of(
                latest.schema().table(),
                List.copyOf(byTarget.values()),
                latest.schema().timezone(),
                new Masked(hashed, List.copyOf(excluded.values()), keyId, blurred));
    }

    private static UnaryOperator<String> inverse(Binding binding) {
        Map<String, String> replaced = new HashMap<>();
        new TreeMap<>(binding.values()).forEach((original, replacement) -> replaced.putIfAbsent(replacement, original));
        Conversion conversion = binding.conversion();
        if (conversion == null) {
            return value -> replaced.getOrDefault(value, value);
        }
        UnaryOperator<BigDecimal> back = conversion.inverse();
        return value -> replaced.containsKey(value) || !NumberUtils.isCreatable(value)
                ? replaced.getOrDefault(value, value)
                : back.apply(new BigDecimal(value)).toPlainString();
    }

    private static SourceColumn retyped(SourceColumn column, ColumnType also, Binding binding) {
        ColumnType own = column.type().widen(also);
        ColumnType type = own.kind() == binding.type().kind() ? own : binding.type();
        return new SourceColumn(
                column.name(), type, Notation.CANONICAL, column.role(), column.comment(), column.lineage());
    }

    SourceSchema schema() {
        return schema;
    }

    /** The warehouse column behind each column of the schema. */
    List<String> columns() {
        return columns;
    }

    /** A value as it was before a value map replaced it or a conversion scaled it. */
    @Nullable
    String original(int column, @Nullable String value) {
        return value == null ? null : originals.get(column).apply(value);
    }
}
