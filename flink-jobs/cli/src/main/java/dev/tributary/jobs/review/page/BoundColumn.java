package dev.tributary.jobs.review.page;

import com.google.common.collect.Maps;
import dev.tributary.operators.conform.ValueMap;
import dev.tributary.operators.match.Pins;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One column of one source schema, with the mapping that says where it goes. */
record BoundColumn(Mapping mapping, int index) {
    /** The column that a name such as {@code south.person.gender} stands for, once for each schema that has it. */
    static List<BoundColumn> named(Catalog catalog, String source) {
        return catalog.mappings().stream()
                .flatMap(mapping ->
                        Pins.column(source, mapping.schema()).stream().mapToObj(i -> new BoundColumn(mapping, i)))
                .toList();
    }

    /** The source columns that fill a warehouse column. */
    static List<BoundColumn> filling(Catalog catalog, String table, String column) {
        return catalog.mappings().stream()
                .filter(mapping -> mapping.target().equals(table))
                .flatMap(mapping -> all(mapping).stream())
                .filter(each -> each.binding().column().equals(column))
                .toList();
    }

    static List<BoundColumn> all(Mapping mapping) {
        return IntStream.range(0, mapping.bindings().size())
                .mapToObj(i -> new BoundColumn(mapping, i))
                .toList();
    }

    Binding binding() {
        return mapping.bindings().get(index);
    }

    /** Whether the warehouse gets the source's values as they are. */
    boolean keepsValues() {
        return binding().values().isEmpty()
                && binding().missing().isEmpty()
                && binding().conversion() == null;
    }

    String sourceTable() {
        return mapping.schema().table().toString();
    }

    String name() {
        return mapping.schema().columns().get(index).label();
    }

    /** Reads the column's values as the job would under this binding, for which 1 is also 1.0. */
    ValueMap valueMap(Binding rules) {
        return ValueMap.forSample(
                mapping.schema(), index, rules, mapping.cleaning().rulesOf(rules.column()), ZoneOffset.UTC);
    }

    /** Tells the values that are among some codes. */
    Predicate<String> among(Collection<String> codes) {
        Binding own = binding();
        return valueMap(new Binding(own.slot(), own.column(), own.type(), Maps.toMap(codes, code -> code), List.of()))
                ::replaces;
    }
}
