package dev.tributary.operators.warehouse.postgres.star;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says in sentences where a warehouse table and its columns come from. It quotes no value, since anyone can read a comment. */
final class Provenance {
    private static final int MOST_LISTED = 30;

    private final Set<String> tables = new LinkedHashSet<>();
    private final SetMultimap<String, String> sources = LinkedHashMultimap.create();
    private final SetMultimap<String, String> comments = LinkedHashMultimap.create();
    private final CleaningPlan cleaning;
    private final Optional<DeclaredTable> model;

    Provenance(Catalog catalog, TargetTable table) {
        this.model = Optional.ofNullable(table.declared());
        this.cleaning = catalog.cleaningOf(table.name());
        StarSchema.mappings(catalog, table.name()).forEach(this::add);
    }

    private void add(Mapping mapping) {
        SourceSchema schema = mapping.schema();
        ViewOrigin view = schema.view();
        tables.add(schema.table() + (view == null ? "" : " (a view of " + list(view.tables()) + ")"));
        for (int i = 0; i < mapping.bindings().size(); i++) {
            Binding binding = mapping.bindings().get(i);
            SourceColumn column = schema.columns().get(i);
            sources.put(binding.column(), schema.table() + "." + column.label() + treatment(schema, column, binding));
            if (!column.comment().isBlank()) {
                comments.put(binding.column(), column.comment().strip());
            }
        }
    }

    private static String treatment(SourceSchema schema, SourceColumn column, Binding binding) {
        List<String> steps = new ArrayList<>();
        if (schema.sender().captures().values().containsKey(column.name())) {
            steps.add("captured from the table's name");
        }
        if (schema.masked().hides(column.name())) {
            steps.add("hashed");
        } else if (schema.masked().alters(column.name())) {
            steps.add("masked by " + schema.masked().maskOf(column.name()));
        }
        if (!binding.values().isEmpty()) {
            steps.add("recoded");
        }
        if (binding.conversion() != null) {
            steps.add("converted");
        }
        return steps.isEmpty() ? "" : " (" + String.join(", ", steps) + ")";
    }

    String ofTable() {
        return tables.isEmpty() ? "No source fills it." : "From " + list(tables) + ".";
    }

    String ofColumn(String column) {
        if (AddedColumns.MEANINGS.containsKey(column)) {
            return AddedColumns.MEANINGS.get(column);
        }
        Optional<DeclaredColumn> declared = model.flatMap(table -> table.column(column));
        return declared.map(each -> sentence(each.comment()) + (each.numbered() ? "A generated number. " : ""))
                        .orElse("")
                + origin(column)
                + (cleaning.rulesOf(column).fill() == null ? "" : " Missing values are filled in: see _filled.")
                + comments.get(column).stream()
                        .limit(1)
                        .map(comment -> " A source says: " + comment)
                        .collect(joining());
    }

    private String origin(String column) {
        if (cleaning.table().derives(column)) {
            return "Derived from the row's other columns. " + ofTable();
        }
        return sources.containsKey(column) ? "From " + list(sources.get(column)) + "." : "No source fills it.";
    }

    /** What the model says of the table, ready for more to follow; empty if it says nothing. */
    String purpose() {
        return model.map(table -> sentence(table.comment())).orElse("");
    }

    private static String sentence(String comment) {
        return comment.isBlank() ? "" : comment.strip() + (comment.matches("(?s).*[.!?]\\s*") ? " " : ". ");
    }

    private static String list(Collection<?> names) {
        return names.stream().limit(MOST_LISTED).map(Object::toString).collect(joining(", "))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }
}
