package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.source.Finding;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.ColumnCleaning;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.Kind;
import dev.tributary.state.value.Notation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The duplicates and gaps that one source table's sample shows, with the rule that would treat them where
 * that is unlikely to lose or invent data. It quotes no value. */
final class SampleNotes {
    private static final int MOST_COLUMNS = 5;

    /** Below this, few repeats say little about whether a column is meant to be unique. */
    private static final int FEWEST_ROWS = 20;

    private static final double NEARLY_UNIQUE = 0.9;

    /** A column that is NULL in more rows than this is optional, and its NULLs are neither faults nor gaps. */
    private static final double FEW_NULLS = 0.1;

    /** Numbers with no more values than this may be codes, flags or grades. */
    private static final int MOST_CODES = 12;

    /** Words in the name of a number that measures nothing, or whose mean is nowhere. */
    private static final Set<String> NO_MEASURE = Set.copyOf(
            Splitter.on(' ')
                    .splitToList(
                            "id key code cd no nr number type kind class category group status flag version icd dx diagnosis zip postal postcode phone year lat latitude lon lng long longitude"));

    private final Mapping mapping;
    private final TargetTable table;

    /** A table of the model takes neither estimates nor predictions. */
    private final boolean modelled;

    private final List<List<@Nullable String>> rows;

    /** The warehouse columns that are NULL in few rows of every source table. A rule for a column holds for all of them. */
    private final Set<String> nearlyFull;

    private SampleNotes(Mapping mapping, Catalog catalog, List<Cells> sample, List<Change.Schema> samples) {
        this.mapping = mapping;
        this.table = catalog.table(mapping.target()).orElseThrow().incoming();
        this.modelled = catalog.table(mapping.target()).orElseThrow().declared() != null;
        this.nearlyFull =
                new HashSet<>(mapping.bindings().stream().map(Binding::column).toList());
        samples.forEach(other -> catalog.byNames(other.schema())
                .filter(bound -> bound.target().equals(mapping.target()))
                .ifPresent(bound -> nearlyFull.retainAll(nearlyFull(bound, other.sample()))));
        this.rows = sample.stream().map(Cells::values).toList();
    }

    private static Set<String> nearlyFull(Mapping mapping, List<Cells> sample) {
        List<List<@Nullable String>> rows = sample.stream().map(Cells::values).toList();
        return IntStream.range(0, mapping.bindings().size())
                .filter(i -> rows.stream().filter(row -> row.get(i) == null).count() <= FEW_NULLS * rows.size())
                .mapToObj(i -> mapping.bindings().get(i).column())
                .collect(Collectors.toSet());
    }

    /** The notes for all source tables. Where a table has several samples, only the largest is used. */
    static List<Finding> of(List<Change.Schema> samples, Catalog catalog) {
        Map<TableId, Change.Schema> largest = new LinkedHashMap<>();
        samples.forEach(sample -> largest.merge(
                sample.schema().table(),
                sample,
                (a, b) -> b.sample().size() > a.sample().size() ? b : a));
        List<Finding> notes = new ArrayList<>(ValueNotes.of(samples, catalog));
        largest.forEach((source, sample) -> catalog.mappingsOf(source).stream()
                .filter(mapping ->
                        mapping.schema().columnNames().equals(sample.schema().columnNames()))
                .reduce((earlier, later) -> later)
                .map(mapping -> new SampleNotes(mapping, catalog, sample.sample(), samples))
                .ifPresent(seen -> Stream.of(seen.duplicates(), seen.nulls(), seen.missingReadings())
                        .flatMap(Optional::stream)
                        .forEach(note -> notes.add(Finding.note(String.format(
                                Locale.ROOT,
                                "In %,d sampled rows of %s, %s",
                                sample.sample().size(),
                                source,
                                note))))));
        return notes;
    }

    private Optional<String> duplicates() {
        if (table.grouping().consolidation() != null) {
            return Optional.empty();
        }
        int repeats = rows.size() - new HashSet<>(rows).size();
        if (repeats > 0) {
            // Two sales of the same thing are equal too, unless something tells one event from another.
            boolean copies = columns()
                    .anyMatch(i -> isNearlyUnique(i)
                            && (isIdentifier(i) || kind(i) == Kind.TIMESTAMP || kind(i) == Kind.TIMESTAMPTZ));
            return Optional.of(repeats + (repeats == 1 ? " repeats" : " repeat") + " another row."
                    + (copies ? " If those are copies, keep one of each: " + rule("dedupe: true") : ""));
        }
        // Rows that share an identifier but differ in more than their keys, as a patient's visits do, are not copies.
        List<Integer> content =
                columns().filter(i -> role(i) != SourceColumn.Role.KEY).toList();
        return columns()
                .filter(i -> isIdentifier(i)
                        && role(i) == SourceColumn.Role.VALUE
                        && isNearlyUnique(i)
                        && content.size() > 1)
                .filter(i -> distinct(i) < values(i).size())
                .filter(i -> distinct(i)
                        == rows.stream()
                                .filter(row -> row.get(i) != null)
                                .map(row -> content.stream().map(row::get).toList())
                                .distinct()
                                .count())
                .findFirst()
                .map(i -> name(i) + " is unique but for " + (values(i).size() - distinct(i))
                        + ", whose rows differ only in their keys. If it names one row, keep one of each: "
                        + rule("dedupe: [" + name(i) + "]"));
    }

    private Optional<String> nulls() {
        Map<Integer, Long> counts = new LinkedHashMap<>();
        columns()
                .filter(i -> {
                    ColumnCleaning rules = mapping.cleaning().rulesOf(name(i));
                    return rules.fill() == null && !rules.checks().required();
                })
                .forEach(i -> counts.put(
                        i, rows.stream().filter(row -> row.get(i) == null).count()));
        counts.values().removeIf(count -> count == 0 || count == rows.size());
        if (counts.isEmpty()) {
            return Optional.empty();
        }
        List<Integer> worst = counts.keySet().stream()
                .sorted(Comparator.comparing(counts::get).reversed())
                .toList();

        return Optional.of("these are NULL: "
                + worst.stream()
                        .limit(MOST_COLUMNS)
                        .map(i -> name(i) + " in " + counts.get(i))
                        .collect(joining(", "))
                + (worst.size() > MOST_COLUMNS ? ", and " + (worst.size() - MOST_COLUMNS) + " more columns" : "")
                + "."
                + remedy(
                        worst.stream().filter(i -> nearlyFull.contains(name(i))).toList()));
    }

    /** A time or a text may rightly be missing, as the end of a stay that goes on is, so neither gets a rule. */
    private String remedy(List<Integer> nearlyFullColumns) {
        return nearlyFullColumns.stream()
                .filter(i -> !modelled
                        && isQuantity(i)
                        && values(i).stream().anyMatch(value -> value.matches("-?\\d*\\.\\d*[1-9]\\d*")))
                .findFirst()
                .map(i -> " If an estimate will do: " + rule("columns: {" + name(i) + ": {fill: mean}}"))
                .or(() -> nearlyFullColumns.stream()
                        .filter(this::isIdentifier)
                        .findFirst()
                        .map(i -> " If a row without " + name(i) + " is faulty, send it to quarantine: "
                                + rule("columns: {" + name(i) + ": {required: true}}")))
                .orElse("");
    }

    /** A database's sample is a run of its rows. That of a large file is drawn at random, and has gaps of its own making. */
    private Optional<String> missingReadings() {
        boolean scattered = rows.size() >= Change.Schema.SAMPLE_ROWS
                && mapping.schema().columns().stream()
                        .anyMatch(column -> column.notation() instanceof Notation.Written);
        if (scattered
                || modelled
                || table.grouping().series() != null
                || columns().noneMatch(this::isQuantity)) {
            return Optional.empty();
        }
        List<Integer> groups = Stream.concat(
                        Stream.of(-1), columns().filter(i -> !isQuantity(i) && !kind(i).isTemporal()))
                .toList();
        for (int time : columns().filter(i -> kind(i).isTemporal()).toList()) {
            List<@Nullable Long> seconds = new ArrayList<>();
            rows.forEach(row -> seconds.add(SeriesInterval.second(row.get(time))));
            for (int by : groups) {
                Optional<SeriesInterval> rhythm = SeriesInterval.of(
                        seconds,
                        row -> by < 0 ? "" : String.valueOf(rows.get(row).get(by)));
                if (rhythm.isPresent()) {
                    return rhythm.filter(found -> found.missing() > 0).map(found -> describe(found, time, by));
                }
            }
        }
        return Optional.empty();
    }

    private String describe(SeriesInterval rhythm, int time, int by) {
        return name(time) + " steps by " + rhythm.every() + (by < 0 ? "" : " for each " + name(by))
                + ", and " + rhythm.missing() + (rhythm.missing() == 1 ? " reading is" : " readings are")
                + " missing. If every step has a value, predict them: "
                + rule("series: {" + (by < 0 ? "" : "by: [" + name(by) + "], ") + "time: " + name(time) + ", every: "
                        + rhythm.every() + "}");
    }

    private Stream<Integer> columns() {
        return IntStream.range(0, mapping.bindings().size())
                .filter(i -> !mapping.bindings().get(i).leftOut())
                .boxed();
    }

    private String name(int column) {
        return mapping.bindings().get(column).column();
    }

    private Kind kind(int column) {
        return mapping.bindings().get(column).type().kind();
    }

    private SourceColumn.Role role(int column) {
        return mapping.schema().columns().get(column).role();
    }

    private List<String> values(int column) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(Objects::nonNull)
                .toList();
    }

    private int distinct(int column) {
        return new HashSet<>(values(column)).size();
    }

    private boolean isNearlyUnique(int column) {
        int present = values(column).size();
        return present >= FEWEST_ROWS && distinct(column) >= NEARLY_UNIQUE * present;
    }

    private boolean isIdentifier(int column) {
        return table.columns().get(mapping.bindings().get(column).slot()).identifier();
    }

    /** Whether it holds amounts, as far as its name and its sample tell. Whole numbers may still be codes of a large set. */
    private boolean isQuantity(int column) {
        return kind(column).isNumeric()
                && !isIdentifier(column)
                && distinct(column) > MOST_CODES
                && Words.all(name(column)).stream().map(Words::singular).noneMatch(NO_MEASURE::contains);
    }

    private String rule(String yaml) {
        return "tables: {" + table.name() + ": {" + yaml + "}}";
    }
}
