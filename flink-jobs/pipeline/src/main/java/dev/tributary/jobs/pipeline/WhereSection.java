package dev.tributary.jobs.pipeline;

import com.google.common.base.Splitter;
import dev.tributary.operators.expression.BadExpression;
import dev.tributary.operators.expression.Proposition;
import dev.tributary.operators.filter.CascadeKey;
import dev.tributary.operators.filter.SourceFilter;
import dev.tributary.operators.filter.TableFilter;
import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import dev.tributary.operators.source.SourceCapability;
import dev.tributary.operators.source.SourceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a source's {@code where}. */
final class WhereSection {
    private static final Pattern COLUMNS = Pattern.compile("([^(]*[^(\\s])\\s*\\((.+)\\)");

    private WhereSection() {}

    static Map<String, TableFilter> read(Setting where) {
        Map<String, TableFilter> tables = new LinkedHashMap<>();
        where.entries().forEach((table, entry) -> filter(entry).ifPresent(filter -> tables.put(table, filter)));
        return tables;
    }

    /** What a revision records of the sources' filters, by {@code source.table}. */
    static Map<String, String> fingerprints(Map<String, SourceFilter> bySource) {
        Map<String, String> all = new HashMap<>();
        bySource.forEach(
                (source, where) -> where.fingerprints().forEach((table, hash) -> all.put(source + "." + table, hash)));
        return all;
    }

    private static Optional<TableFilter> filter(Setting entry) {
        if (!entry.isMapping()) {
            return condition(entry).map(keep -> new TableFilter(keep, false, List.of(), entry.place()));
        }
        Section section = new Section(entry, "an entry of \"where\"");
        Optional<String> keep = section.required("keep").flatMap(WhereSection::condition);
        Optional<Setting> cascade = section.optional("cascade");
        section.finish();
        List<CascadeKey> stated = new ArrayList<>();
        cascade.filter(Setting::isMapping)
                .ifPresent(keys -> keys.entries()
                        .forEach((child, parent) -> key(child, parent).ifPresent(stated::add)));
        boolean cascades = cascade.filter(value -> value.isMapping()
                        || value.oneOf(List.of("true", "false"))
                                .filter("true"::equals)
                                .isPresent())
                .isPresent();
        return keep.map(text -> new TableFilter(text, cascades, List.copyOf(stated), entry.place()));
    }

    /** Reads an entry such as {@code visit(patient_id): patient(id)}. */
    private static Optional<CascadeKey> key(String referring, Setting referred) {
        return referred.text().flatMap(text -> {
            Matcher child = COLUMNS.matcher(referring);
            Matcher parent = COLUMNS.matcher(text);
            if (child.matches()
                    && parent.matches()
                    && columns(child).size() == columns(parent).size()) {
                return Optional.of(
                        new CascadeKey(child.group(1), columns(child), parent.group(1), columns(parent), false));
            }
            referred.report("An entry of \"cascade\" must be written as visit(patient_id): patient(id), with as many"
                    + " columns on either side. Inside {…}, put a side that has a comma in quotes.");
            return Optional.empty();
        });
    }

    private static List<String> columns(Matcher side) {
        return Splitter.on(',').trimResults().splitToList(side.group(2));
    }

    /** Completes a filter with what its source can do. */
    static SourceFilter of(SourceSpec source, SourceFilter where, Setting entry) {
        boolean growing = source.supports(SourceCapability.GROWING_SCHEMAS);
        if (growing && where.cascades()) {
            entry.report(
                    "This source cannot have \"cascade\": it has only a log, so the rows that refer to a row cannot be"
                            + " read again when that starts or stops passing. Give each table a condition of its own.");
        }
        return where.growing(growing);
    }

    private static Optional<String> condition(Setting value) {
        return value.text().filter(text -> {
            try {
                Proposition.parse(text);
                return true;
            } catch (BadExpression e) {
                value.report(value.label() + " under \"where\" is no condition. " + e.why());
                return false;
            }
        });
    }
}
