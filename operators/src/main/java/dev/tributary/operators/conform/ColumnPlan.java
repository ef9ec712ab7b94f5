package dev.tributary.operators.conform;

import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import dev.tributary.state.value.Notation;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What happens to the values of one source column. */
final class ColumnPlan {
    private final SourceColumn column;
    private final Binding binding;
    private final Tidier tidier;
    private final Cast cast;
    private final Cast castOfReplacement;
    private final Cast canonical;
    private final boolean passesDates;
    private final boolean holdsJson;
    private final boolean verbatim;
    private final Map<String, Replacement> byText = new HashMap<>();
    private final Map<String, Replacement> byMeaning = new HashMap<>();

    private record Replacement(@Nullable String value) {}

    ColumnPlan(SourceColumn column, Binding binding, Tidier tidier, @Nullable ZoneId zone) {
        this.tidier = tidier;
        this.column = column;
        this.binding = binding;
        this.passesDates = column.notation() instanceof Notation.Canonical
                && column.type().kind().isTemporal()
                && binding.type().kind().isTemporal();
        this.cast = binding.conversion() == null
                ? tidier.dates(column, binding.type(), zone)
                        .orElseGet(() -> Cast.of(column.type(), column.notation(), binding.type(), zone))
                : new ConvertingCast(column, binding.conversion(), binding.type());
        this.castOfReplacement = Cast.of(ColumnType.TEXT, Notation.CANONICAL, binding.type(), zone);

        ColumnType common = commonType(column.type().kind());
        ZoneId anyZone = zone == null ? ZoneOffset.UTC : zone;
        this.canonical = Cast.of(
                column.notation() instanceof Notation.Written ? column.type() : ColumnType.TEXT,
                column.notation(),
                common,
                anyZone);
        Cast canonicalKey = Cast.of(ColumnType.TEXT, Notation.CANONICAL, common, anyZone);
        BiConsumer<String, Replacement> replace = (key, replacement) -> {
            byText.put(tidier.tidy(key), replacement);
            meaning(canonicalKey, key).ifPresent(meaning -> byMeaning.put(meaning, replacement));
        };
        new TreeMap<>(binding.values()).forEach((key, value) -> replace.accept(key, new Replacement(value)));
        binding.missing().forEach(key -> replace.accept(key, new Replacement(null)));
        this.holdsJson = binding.type().sql().equals("jsonb");
        this.verbatim =
                cast == Cast.AS_IT_IS && byText.isEmpty() && !tidier.changesText() && !passesDates && !holdsJson;
    }

    int slot() {
        return binding.slot();
    }

    /** Whether {@link #conform} is sure to return the cell's value unchanged, so that it need not be decoded. */
    boolean keeps(Cells.Cursor cell) {
        return verbatim && !cell.hasNul();
    }

    @Nullable
    String conform(String written) throws Unfit {
        String raw = tidier.tidy(written);
        Optional<Replacement> replacement = byText.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(byText.get(raw))
                        .or(() -> meaning(canonical, raw).map(byMeaning::get));
        if (replacement.isEmpty()) {
            checkHeld(raw);
            return cast.apply(storable(raw));
        }
        String value = replacement.get().value();
        if (value == null) {
            return null;
        }
        try {
            return castOfReplacement.apply(storable(value));
        } catch (Unfit e) {
            throw new Unfit("is replaced by " + WrittenWords.quote(value) + ", which " + e.getMessage());
        }
    }

    private static String storable(String value) throws Unfit {
        if (value.indexOf('\0') >= 0) {
            throw new Unfit("has a NUL character, which PostgreSQL cannot store. Remove it in the source, or replace"
                    + " the value under the column's values:, where \"\\0\" stands for NUL");
        }
        return value;
    }

    /** A database's values need no reading, but MySQL has some that their type in PostgreSQL lacks. */
    private void checkHeld(String raw) throws Unfit {
        if (passesDates && isInNoCalendar(raw)) {
            throw new Unfit("is in no calendar. List it under the column's missing: to load it as NULL, or pin"
                    + " the column to type: text");
        }
        if (holdsJson && raw.contains("\\u0000") && raw.replace("\\\\", "").contains("\\u0000")) {
            throw new Unfit("has a NUL character, which jsonb cannot store. Remove it in the source, or pin the"
                    + " column to type: text");
        }
    }

    /** Whether it starts as a date does, with a zero year, month or day, or a day past the month's end. */
    private static boolean isInNoCalendar(String raw) {
        if (raw.length() < 10 || raw.charAt(4) != '-' || raw.charAt(7) != '-' || raw.endsWith(" BC")) {
            return false;
        }
        try {
            return LocalDate.of(
                                    Integer.parseInt(raw, 0, 4, 10),
                                    Integer.parseInt(raw, 5, 7, 10),
                                    Integer.parseInt(raw, 8, 10, 10))
                            .getYear()
                    == 0;
        } catch (DateTimeException | NumberFormatException e) {
            return true;
        }
    }

    Outcome.Misfit explain(String raw, Unfit unfit) {
        String reason = "Column %s does not fit %s (%s): %s %s."
                .formatted(
                        WrittenWords.quote(column.name()),
                        binding.column(),
                        binding.type().sql(),
                        WrittenWords.quote(raw),
                        unfit.getMessage());
        return new Outcome.Misfit(BadRule.name(binding.column(), "type"), reason);
    }

    /** The type in which values of a kind are compared. */
    private static ColumnType commonType(Kind kind) {
        return switch (kind) {
            case INTEGER, DECIMAL, FLOAT -> ColumnType.NUMERIC;
            case DATE, TIMESTAMP, TIMESTAMPTZ -> ColumnType.TIMESTAMPTZ;
            case BOOLEAN -> ColumnType.BOOLEAN;
            case UNKNOWN, TEXT, OTHER -> ColumnType.TEXT;
        };
    }

    /** One text for all the spellings of a value; empty if it is not of the column's type. */
    private Optional<String> meaning(Cast reader, String text) {
        try {
            boolean numeric = column.type().kind().isNumeric();
            return Optional.ofNullable(reader.apply(text))
                    .map(value -> numeric && value.contains(".")
                            ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                            : value);
        } catch (Unfit e) {
            return Optional.empty();
        }
    }
}
