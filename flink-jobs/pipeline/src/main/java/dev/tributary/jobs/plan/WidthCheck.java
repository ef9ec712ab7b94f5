package dev.tributary.jobs.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.operators.source.Finding;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables whose rows are too wide for PostgreSQL. A row must fit into one page, and only long values can be moved out
 * of it. So 1,100 {@code bigint} columns are too many, unless enough of them are NULL.
 */
final class WidthCheck {
    private static final int PAGE_BYTES = 8160;
    private static final int MOST_COLUMNS = 1600;
    /** {@code _source}, {@code _key}, {@code _batch} and {@code _file}. */
    private static final int ADDED_COLUMNS = 4;
    /** A row's header, and the least that the added columns take. */
    private static final int OVERHEAD_BYTES = 24 + 16;
    /** What stays in the row of a value that was moved out. */
    private static final int POINTER_BYTES = 18;

    private static final Map<String, Integer> FIXED_BYTES = Map.of(
            "boolean",
            1,
            "smallint",
            2,
            "integer",
            4,
            "real",
            4,
            "date",
            4,
            "bigint",
            8,
            "double precision",
            8,
            "uuid",
            16);

    private WidthCheck() {}

    /**
     * An error for a new source table of which no sampled row fits, and a note for any other of which some do not. A table that is
     * being loaded must not keep the pipeline from starting.
     */
    static List<Finding> of(List<Change.Schema> samples, Catalog catalog, Catalog published) {
        List<Finding> findings = new ArrayList<>();
        catalog.tables().stream()
                .filter(table -> table.columns().size() + ADDED_COLUMNS > MOST_COLUMNS)
                .forEach(table -> findings.add(Finding.error(String.format(
                        Locale.ROOT,
                        "Cannot load table %s: its sources give it %,d columns, and there is room for %,d.\n"
                                + "Pin some of its source tables to another table.",
                        table.name(),
                        table.columns().size(),
                        MOST_COLUMNS - ADDED_COLUMNS))));
        Set<TableId> named = new HashSet<>();
        for (Change.Schema sample : samples) {
            TableId source = sample.schema().table();
            Mapping mapping = catalog.byNames(sample.schema()).orElse(null);
            long tooWide = mapping == null
                    ? 0
                    : sample.sample().stream()
                            .filter(row -> leastBytes(row, mapping.bindings()) > PAGE_BYTES)
                            .count();
            if (tooWide > 0 && named.add(source)) {
                findings.add(
                        finding(sample, tooWide, published.mappingsOf(source).isEmpty()));
            }
        }
        return findings;
    }

    private static Finding finding(Change.Schema sample, long tooWide, boolean isNew) {
        String cause = String.format(
                Locale.ROOT,
                "%,d of %,d sampled rows of %s are too wide for PostgreSQL, which has %,d bytes for a row",
                tooWide,
                sample.sample().size(),
                sample.schema().table(),
                PAGE_BYTES);
        String remedy =
                "Pin narrower types, such as integer (4 bytes) for bigint (8), or split it into narrower tables.";
        return isNew && tooWide == sample.sample().size()
                ? Finding.error("Cannot load: " + cause + ".\n" + remedy)
                : Finding.note(cause + ", and will go to quarantine. " + remedy);
    }

    /** It leaves out padding, and whatever else is uncertain, so that no row that fits is taken for too wide. */
    private static int leastBytes(Cells row, List<Binding> bindings) {
        // No narrower row can fill a page, and most tables end here.
        if (bindings.size() * POINTER_BYTES + OVERHEAD_BYTES <= PAGE_BYTES) {
            return 0;
        }
        List<@Nullable String> values = row.values();
        int bytes = OVERHEAD_BYTES;
        for (int i = 0; i < Math.min(values.size(), bindings.size()); i++) {
            String value = values.get(i);
            Binding binding = bindings.get(i);
            if (value != null
                    && !binding.leftOut()
                    && !value.isBlank()
                    && !binding.missing().contains(value)) {
                bytes += leastBytes(binding.values().getOrDefault(value, value), binding.type());
            }
        }
        return bytes;
    }

    private static int leastBytes(String value, ColumnType type) {
        return switch (type.kind()) {
            case TIMESTAMP, TIMESTAMPTZ -> Long.BYTES;
            // Three bytes of headers, and two for each four digits.
            case DECIMAL -> Math.min(POINTER_BYTES, 3 + 2 * ((significantDigits(value) + 3) / 4));
            case TEXT, UNKNOWN -> Math.min(POINTER_BYTES, 1 + value.getBytes(UTF_8).length);
            default -> FIXED_BYTES.getOrDefault(type.sql(), 1);
        };
    }

    private static int significantDigits(String number) {
        return number.replaceAll("[eE].*|\\D", "").replaceAll("^0+|0+$", "").length();
    }
}
