package dev.tributary.jobs.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.Decision.Placement;
import dev.tributary.state.mapping.Decision.Status;
import dev.tributary.state.mapping.TargetTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Source tables that merge, side by side: a line for each warehouse column that they do not all call the same. */
final class MergeGrid {
    private static final int MOST_SOURCES = 4;
    private static final int MOST_LINES = 12;
    private static final String ABSENT = "-";

    private final TargetTable table;
    private final List<Decision> sources;

    /** Takes a decision for each source table, the founder's first. */
    MergeGrid(TargetTable table, List<Decision> sources) {
        this.table = table;
        this.sources = sources;
    }

    /** Which tables merge, and how sure that is. */
    String heading() {
        List<String> names = new ArrayList<>(List.of(sources.get(0).table().toString()));
        for (Decision decision : shown().subList(1, shown().size())) {
            names.add(String.format(
                    Locale.ROOT,
                    "%s (MVRS %.2f)",
                    decision.table(),
                    requireNonNull(decision.scores()).mvrs()));
        }
        return table.name() + " = " + String.join(" + ", names)
                + (sources.size() > MOST_SOURCES ? " + " + (sources.size() - MOST_SOURCES) + " more" : "");
    }

    /** Empty if the names agree throughout. */
    List<String> lines() {
        List<List<String>> rows = table.columns().stream()
                .flatMap(column -> row(column.name()).stream())
                .toList();
        if (rows.isEmpty()) {
            return List.of();
        }
        List<String> header = new ArrayList<>(List.of("COLUMN"));
        shown().forEach(decision -> header.add(decision.table().source().toUpperCase(Locale.ROOT)));
        header.add("WHY");
        List<String> lines = new ArrayList<>(
                aligned(Stream.concat(Stream.of(header), rows.stream().limit(MOST_LINES))
                        .toList()));
        if (rows.size() > MOST_LINES) {
            lines.add("  and " + (rows.size() - MOST_LINES) + " more");
        }
        return lines;
    }

    private Optional<List<String>> row(String column) {
        List<String> cells = new ArrayList<>(List.of(column));
        String why = null;
        for (Decision decision : shown()) {
            Placement here =
                    find(decision, placement -> placement.column().equals(column) && placement.openProposal() == null);
            Placement proposed = find(decision, placement -> column.equals(placement.openProposal()));
            if (here == null && proposed != null) {
                cells.add(proposed.source() + "?");
                why = "? is only a proposal";
            } else {
                cells.add(here == null ? ABSENT : here.source());
            }
            if (why == null
                    && here != null
                    && here.status() != Status.NEW
                    && !Words.letters(here.source()).equals(Words.letters(column))) {
                // What follows the semicolon is about the values.
                why = here.why().split(";", 2)[0];
            }
        }
        if (why == null) {
            return Optional.empty();
        }
        cells.add(why);
        return Optional.of(cells);
    }

    private List<Decision> shown() {
        return sources.subList(0, Math.min(sources.size(), MOST_SOURCES));
    }

    private static @Nullable Placement find(Decision decision, Predicate<Placement> wanted) {
        return decision.columns().stream().filter(wanted).findFirst().orElse(null);
    }

    private static List<String> aligned(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        rows.forEach(row ->
                Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(i -> "  " + Strings.padEnd(row.get(i), widths[i], ' '))
                        .collect(joining())
                        .stripTrailing())
                .toList();
    }
}
