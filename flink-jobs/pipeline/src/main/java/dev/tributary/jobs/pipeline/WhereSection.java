package dev.tributary.jobs.pipeline;

import dev.tributary.operators.filter.SourceFilter;
import java.util.HashMap;
import dev.tributary.operators.settings.Setting;
import dev.tributary.operators.expression.Proposition;
import java.util.Map;
import dev.tributary.operators.expression.BadExpression;
import java.util.Optional;
import dev.tributary.operators.settings.Section;
import java.util.LinkedHashMap;
import dev.tributary.operators.filter.TableFilter;
/** Reads a source's {@code where}. */
final class WhereSection {
    private WhereSection() {}

    static Map<String, TableFilter> read(Setting where) {
        Map<String, TableFilter> tables = new LinkedHashMap<>();
        where.entries().forEach((table, entry) -> filter(entry).ifPresent(filter -> tables.put(table, filter)));
        return tables;
    }

    /** What a revision records of the sources' filters, by {@code source.table}. */
    static Map<String, String> fingerprints(Map<String, SourceFilter> bySource) {
        Map<String, String> all = new HashMap<>();
        bySource.forEach((source, where) -> where.fingerprints().forEach((table, hash) -> all.put(source + "." + table, hash)));
        return all;
    }

    private static Optional<TableFilter> filter(Setting entry) {
        if (!entry.isMapping()) {
            return condition(entry).map(keep -> new TableFilter(keep, entry.place()));
        }
        Section section = new Section(entry, "an entry of \"where\"");
        Optional<String> keep = section.required("keep").flatMap(WhereSection::condition);
        section.finish();
        return keep.map(text -> new TableFilter(text, entry.place()));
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
