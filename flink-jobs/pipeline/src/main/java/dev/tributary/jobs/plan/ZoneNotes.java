package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import dev.tributary.operators.source.Finding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Names the sources that need a {@code timezone}, because their times meet times of the other kind. */
final class ZoneNotes {
    private ZoneNotes() {}

    /** A source's column, of which only its kind matters. */
    private record Times(String source, Kind kind, boolean hasZone) {}

    static List<Finding> of(Catalog catalog) {
        List<Finding> notes = new ArrayList<>();
        for (TargetTable table : catalog.tables()) {
            ListMultimap<String, Times> times = ArrayListMultimap.create();
            catalog.mappings().stream()
                    .filter(mapping -> mapping.target().equals(table.name()))
                    .forEach(mapping -> Streams.forEachPair(
                            mapping.schema().columns().stream(),
                            mapping.bindings().stream(),
                            (column, binding) -> times.put(
                                    binding.column(),
                                    new Times(
                                            mapping.schema().table().source(),
                                            column.type().kind(),
                                            mapping.schema().timezone() != null))));
            table.columns()
                    .forEach(column -> note(table, column, times.get(column.name()))
                            .map(Finding::note)
                            .ifPresent(notes::add));
        }
        return notes;
    }

    /** Zoned and zoneless times in one column are kept as text, or go to quarantine if its type is fixed. */
    private static Optional<String> note(TargetTable table, TargetColumn column, List<Times> times) {
        Kind kind = column.type().kind();
        String name = table.name() + "." + column.name();
        String zoned = lackingZone(times, own -> own == Kind.TIMESTAMPTZ);
        if (table.declared() != null && kind.isTemporal() && kind != Kind.TIMESTAMPTZ) {
            return Optional.of(
                            name + " has no zone, so rows with a zoned time go to quarantine. Set timezone on source "
                                    + zoned + " to say by whose clocks to read them.")
                    .filter(note -> !zoned.isEmpty());
        }
        String zoneless = lackingZone(times, own -> own.isTemporal() && own != Kind.TIMESTAMPTZ);
        if (zoneless.isEmpty()
                || (kind != Kind.TIMESTAMPTZ && times.stream().noneMatch(each -> each.kind() == Kind.TIMESTAMPTZ))) {
            return Optional.empty();
        }
        return Optional.of(name + " gets times without a zone, which cannot be converted to zoned ones"
                + (kind == Kind.TEXT ? ", so it is text and keeps each time as written" : "")
                + ". Set timezone on source " + zoneless + " to have them as timestamptz.");
    }

    private static String lackingZone(List<Times> times, Predicate<Kind> kinds) {
        return times.stream()
                .filter(each -> !each.hasZone() && kinds.test(each.kind()))
                .map(Times::source)
                .distinct()
                .sorted()
                .collect(joining(" and "));
    }
}
