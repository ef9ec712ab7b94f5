package dev.tributary.jobs.pipeline;

import dev.tributary.operators.conform.ColumnChecks;
import dev.tributary.operators.conform.ValueNormalizer;
import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import dev.tributary.state.rule.Cleaning;
import dev.tributary.state.rule.ColumnCleaning;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.value.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the cleaning rules of one table and its columns. Whether they suit the columns is for {@code plan} to say. */
final class CleaningKeys {
    private static final int MOST_PREDICTORS = 20;

    private final String table;
    private final List<String> sources;
    private final Likes likes;
    private final RuleLines places;

    CleaningKeys(String table, List<String> sources, Likes likes, RuleLines places) {
        this.likes = likes;
        this.table = table;
        this.sources = sources;
        this.places = places;
    }

    /** {@code zone} is the warehouse's. */
    Cleaning table(Section section, List<ColumnRule> columns, String zone) {
        List<Cleaning.Derivation> derive = new ArrayList<>();
        section.optional("derive").map(Setting::entries).orElse(Map.of()).forEach((name, value) -> {
            Names.checkColumn(name, value);
            places.putRule(table, name, "derive", value.place());
            value.text().ifPresent(expression -> derive.add(new Cleaning.Derivation(name, expression)));
            if (columns.stream().anyMatch(column -> column.name().equals(name) && needsASource(column))) {
                value.report(value.label()
                        + " is derived, so it has no \"from\", \"values\", \"others\", \"missing\", \"scale\", \"offset\", \"normalize\","
                        + " \"trim\" or \"format\". Remove them from its column.");
            }
        });
        String filter = key(section, null, "filter").flatMap(Setting::text).orElse(null);
        Optional<Setting> ifAbsent = key(section, null, "if-absent");
        if (filter == null) {
            ifAbsent.ifPresent(value ->
                    value.report("\"if-absent\" is about the columns of a \"filter\", and the table has none."));
        }
        boolean mayUseZone =
                filter != null || !derive.isEmpty() || columns.stream().anyMatch(ColumnRule::hasConstants);
        return new Cleaning(
                derive,
                filter,
                ifAbsent.map(this::ifAbsent).orElse(Map.of()),
                mayUseZone && !zone.equals("UTC") ? zone : null);
    }

    /** One choice for all rows, or one for each of some sources and source tables. */
    private Map<String, Cleaning.IfAbsent> ifAbsent(Setting value) {
        Map<String, Cleaning.IfAbsent> chosen = new HashMap<>();
        (value.isMapping() ? value.entries() : Map.of(Cleaning.ALL, value)).forEach((name, entry) -> {
            String source = StringUtils.substringBefore(name, '.');
            if (!name.equals(Cleaning.ALL)) {
                checkSource(source, entry);
            }
            entry.oneOf(List.of("keep", "drop"))
                    .ifPresent(word -> chosen.put(name, Cleaning.IfAbsent.valueOf(word.toUpperCase(Locale.ROOT))));
        });
        return likes.withCopies(chosen);
    }

    private void checkSource(String source, Setting at) {
        if (!sources.contains(source)) {
            at.report(at.label() + " names no source of this file." + DidYouMean.didYouMean(source, sources));
        }
    }

    ColumnCleaning column(String name, Section section, @Nullable ColumnType type) {
        ColumnCleaning.Tidying tidying = new ColumnCleaning.Tidying(
                section.optional("normalize")
                        .flatMap(value -> value.oneOf(List.of("nfc", "NFC")))
                        .isPresent(),
                flag(section, "trim"),
                section.optional("format").map(value -> formats(value, type)).orElse(Map.of()));
        ColumnCleaning.Checks checks = new ColumnCleaning.Checks(
                flag(section, "required"),
                key(section, name, "min").flatMap(Setting::text).orElse(null),
                key(section, name, "max").flatMap(Setting::text).orElse(null),
                length(section, "min-length"),
                length(section, "max-length"),
                section.optional("pattern").flatMap(CleaningKeys::pattern).orElse(null),
                key(section, name, "allowed").map(CleaningKeys::texts).orElse(List.of()));
        Optional<Setting> fill = key(section, name, "fill");
        fill.filter(value -> checks.required())
                .ifPresent(
                        value -> value.report(
                                "\"required\" sends a row without a value to quarantine, so \"fill\" would have none to fill. Keep one."));
        return new ColumnCleaning(
                tidying, checks, fill.flatMap(value -> fill(value, name)).orElse(null));
    }

    private static boolean needsASource(ColumnRule column) {
        return !(column.from().isEmpty()
                && column.values().isEmpty()
                && column.others().isEmpty()
                && column.missing().isEmpty()
                && column.conversions().isEmpty()
                && column.cleaning().tidying().equals(ColumnCleaning.NONE.tidying()));
    }

    private Optional<Setting> key(Section section, @Nullable String column, String key) {
        Optional<Setting> value = section.optional(key);
        value.ifPresent(found -> places.putRule(table, column, key, found.place()));
        return value;
    }

    private Map<String, List<String>> formats(Setting value, @Nullable ColumnType type) {
        if (type == null || !type.kind().isTemporal()) {
            value.report("\"format\" reads dates, so it needs \"type\": date, timestamp or timestamptz.");
        }
        Map<String, List<String>> formats = new HashMap<>();
        if (value.isMapping()) {
            value.entries().forEach((source, patterns) -> {
                checkSource(source, patterns);
                formats.put(source, patterns(patterns));
            });
        } else {
            List<String> patterns = patterns(value);
            sources.forEach(source -> formats.put(source, patterns));
        }
        return likes.withCopies(formats);
    }

    private static List<String> patterns(Setting value) {
        return value.items().stream()
                .flatMap(item -> item
                        .parse(
                                "a pattern of a whole date with a four-digit year, such as dd/MM/yyyy or yyyyMMdd HH:mm",
                                text -> ValueNormalizer.isFormat(text) ? text : null)
                        .stream())
                .toList();
    }

    private static Optional<String> pattern(Setting value) {
        Optional<String> pattern = value.text();
        pattern.flatMap(ColumnChecks::faultOf)
                .ifPresent(fault -> value.report("\"pattern\" is not a regular expression of RE2: " + fault
                        + ". It has no backreferences and no lookaround."));
        return pattern;
    }

    private static Optional<ColumnCleaning.Fill> fill(Setting value, String column) {
        if (value.isBare("mean")) {
            return Optional.of(new ColumnCleaning.Fill(null, List.of()));
        }
        if (!value.isMapping()) {
            if (Stream.of("regression", "median", "mode", "average", "avg", "null")
                    .anyMatch(value::isBare)) {
                value.report("\"fill\" is a constant, mean, or {regression: [columns]}. To fill with the text "
                        + value.written() + ", put that in quotes.");
            }
            return value.anyText().map(constant -> new ColumnCleaning.Fill(constant, List.of()));
        }
        Section section = new Section(value, "\"fill\"");
        Optional<List<String>> predictors = section.required("regression").map(CleaningKeys::texts);
        section.finish();
        if (predictors
                .filter(names -> names.contains(column) || names.size() > MOST_PREDICTORS)
                .isPresent()) {
            value.report("A regression for " + column + " takes up to " + MOST_PREDICTORS
                    + " other columns, and not that one itself.");
        }
        return predictors.map(names -> new ColumnCleaning.Fill(null, names));
    }

    private static List<String> texts(Setting value) {
        if (value.items().isEmpty()) {
            value.report(value.label() + " is empty. List one or more.");
        }
        return value.items().stream()
                .flatMap(item -> item.anyText().stream())
                .distinct()
                .toList();
    }

    private static boolean flag(Section section, String key) {
        return section.optional(key)
                .flatMap(value -> value.oneOf(List.of("true", "false")))
                .filter("true"::equals)
                .isPresent();
    }

    private static @Nullable Integer length(Section section, String key) {
        return section.optional(key)
                .flatMap(value -> value.parse(
                        "a number of characters", text -> text.matches("\\d{1,9}") ? Integer.valueOf(text) : null))
                .orElse(null);
    }
}
