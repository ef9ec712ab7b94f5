package dev.tributary.operators.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.serializer.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The parts of the rules that affect where a table or column goes, as keys and values. Comparing two of these shows
 * what an edit has changed.
 */
final class PlacementRules {
    private static final String ONTOLOGY = "ontology ";

    private final Map<String, String> values = new HashMap<>();
    /** For the premises that belong to a warehouse table or column, its name or names. */
    private final Map<String, List<String>> subjects = new HashMap<>();

    PlacementRules(Rules rules) {
        values.put(ONTOLOGY + "files", digest(rules.vocabulary()));
        rules.synonyms().forEach(synonym -> values.put(ONTOLOGY + "term " + synonym.term(), synonym.concept()));
        rules.timezones().forEach((source, zone) -> values.put("timezone " + source, zone));
        rules.likes().forEach((source, original) -> values.put("like " + source, original));
        rules.separations().forEach(pair -> values.put("apart " + Json.write(pair), "yes"));
        for (TableRule table : rules.tables()) {
            DeclaredTable declared = table.declared();
            if (declared != null) {
                put("model " + table.name(), declaration(declared), List.of(table.name()));
            }
            table.from().forEach(pin -> put("table " + pin, table.name(), List.of(table.name())));
            table.cleaning().derive().forEach(derived -> {
                List<String> subject = List.of(table.name(), derived.column());
                put("derive " + Json.write(subject), "yes", subject);
            });
            for (ColumnRule column : table.columns()) {
                List<String> subject = List.of(table.name(), column.name());
                column.from()
                        .forEach(pin -> put(
                                "column " + (Pins.isWildcard(pin) ? table.name() + " " : "") + pin,
                                Json.write(subject),
                                subject));
                put("recode " + Json.write(subject), recoding(column), subject);
            }
        }
    }

    /** A digest of a column's {@code values}, {@code missing}, {@code scale} and {@code offset}; empty if it has none. */
    static String recoding(@Nullable ColumnRule rule) {
        if (rule == null
                || (rule.values().isEmpty()
                        && rule.missing().isEmpty()
                        && rule.conversions().isEmpty())) {
            return "";
        }
        Map<String, Map<String, String>> values = new TreeMap<>();
        rule.values().forEach((source, replacements) -> values.put(source, new TreeMap<>(replacements)));
        return digest(
                Json.write(Arrays.asList(values, new TreeMap<>(rule.missing()), new TreeMap<>(rule.conversions()))));
    }

    /** A digest of what the matcher sees of a table of the model. */
    static String declaration(DeclaredTable table) {
        return digest(Json.write(Declarations.profile(table).schema().columns().stream()
                        .map(column -> List.of(column.name(), column.role(), column.comment()))
                        .toList())
                + table.columns().stream()
                        .map(column -> column.incomingType().sql())
                        .toList());
    }

    /** Empty for a premise that is absent. */
    String value(String key) {
        return values.getOrDefault(key, "");
    }

    @Nullable
    List<String> subject(String key) {
        return subjects.get(key);
    }

    /** The keys of the premises that differ. */
    Set<String> changedIn(PlacementRules other) {
        return new TreeSet<>(Sets.filter(
                Sets.union(values.keySet(), other.values.keySet()),
                key -> !value(key).equals(other.value(key))));
    }

    boolean sameOntology(PlacementRules other) {
        return changedIn(other).stream().noneMatch(key -> key.startsWith(ONTOLOGY));
    }

    private void put(String key, String value, List<String> subject) {
        values.put(key, value);
        subjects.put(key, subject);
    }

    private static String digest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }
}
