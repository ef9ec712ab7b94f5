package dev.tributary.jobs.status;

import dev.tributary.operators.conform.WrittenWords;
import dev.tributary.state.row.Counts;
import dev.tributary.state.row.Remark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the row store's remarks into what {@code status} lists: unmapped codes and zero dates. */
public final class ValueCounts {
    private static final int MOST_CODES = 10;

    private ValueCounts() {}

    /**
     * The rows of a source table that hold one code which a column's {@code values} lacks.
     *
     * @param code null for all the codes that are not shown, because they may identify a person or are too many
     * @param outcome {@code kept}, {@code null}, {@code replaced} or {@code quarantined}
     */
    public record UnmappedCode(
            String source, String column, @Nullable String code, String outcome, long rows) {}

    /** The rows of a source table in which a zero date was loaded as NULL. */
    public record ZeroDates(String source, String column, long rows) {}

    /** The most frequent first. */
    static List<UnmappedCode> unmapped(Map<String, Counts> bySource) {
        List<UnmappedCode> codes = new ArrayList<>();
        bySource.forEach((source, counts) -> counts.remarks()
                .forEach(counted -> outcome(counted.remark())
                        .ifPresent(outcome -> codes.add(new UnmappedCode(
                                source,
                                counted.remark().column(),
                                counted.remark().code(),
                                outcome,
                                counted.rows())))));
        codes.sort(Comparator.comparingLong(UnmappedCode::rows).reversed());
        return codes;
    }

    static List<ZeroDates> zeroDates(Map<String, Counts> bySource) {
        return bySource.entrySet().stream()
                .flatMap(source -> source.getValue().remarks().stream()
                        .filter(counted -> counted.remark().type() == Remark.Type.ZERO_DATE)
                        .map(counted ->
                                new ZeroDates(source.getKey(), counted.remark().column(), counted.rows())))
                .toList();
    }

    private static Optional<String> outcome(Remark remark) {
        return switch (remark.type()) {
            case ZERO_DATE, UNLOADED_FILE -> Optional.empty();
            case UNMAPPED_KEPT -> Optional.of("kept");
            case UNMAPPED_NULL -> Optional.of("null");
            case UNMAPPED_CONSTANT -> Optional.of("replaced");
            case UNMAPPED_QUARANTINED -> Optional.of("quarantined");
        };
    }

    /** A sentence for each of a table's columns and sources that has any. */
    public static List<String> describe(Status.Table table) {
        Map<String, List<UnmappedCode>> byColumn = table.unmappedCodes().stream()
                .collect(Collectors.groupingBy(
                        code -> "Unmapped codes of " + code.source() + " in " + table.name() + "." + code.column()
                                + " (" + code.outcome() + "): ",
                        TreeMap::new,
                        Collectors.toList()));
        List<String> lines = new ArrayList<>();
        byColumn.forEach((heading, codes) -> lines.add(heading + list(codes) + "."));
        table.zeroDates()
                .forEach(dates -> lines.add("Zero dates of " + dates.source() + " in " + table.name() + "."
                        + dates.column() + ", loaded as NULL: " + rows(dates.rows()) + "."));
        return lines;
    }

    private static String list(List<UnmappedCode> codes) {
        List<String> parts = new ArrayList<>();
        long unnamed = 0;
        for (UnmappedCode code : codes) {
            if (code.code() != null && parts.size() < MOST_CODES) {
                parts.add(WrittenWords.quote(code.code()) + " in " + rows(code.rows()));
            } else {
                unnamed += code.rows();
            }
        }
        if (unnamed > 0) {
            parts.add("codes that are not shown in " + rows(unnamed));
        }
        return String.join(", ", parts);
    }

    private static String rows(long count) {
        return String.format(Locale.ROOT, count == 1 ? "%,d row" : "%,d rows", count);
    }
}
