package dev.tributary.operators.warehouse.postgres.star;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.tributary.operators.expression.Formula;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Cleaning;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The tables and columns that have new names in a later catalog. They are known by what fills them: a table by its source
 * tables, a column by its source columns, and a derived column by its expression.
 *
 * @param tables the new names by the old ones
 * @param columns the same for each table, by its old name
 */
public record Renames(Map<String, String> tables, Map<String, Map<String, String>> columns) {
    public static final Renames NONE = new Renames(Map.of(), Map.of());

    private static final Pattern TOKEN = Pattern.compile(
            "'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|[\\p{L}\\p{M}\\p{N}_.]++|<>|!=|<=|>=|\\|\\||::|\\S");

    public static Renames between(Catalog before, Catalog after) {
        SetMultimap<String, String> targets = LinkedHashMultimap.create();
        for (Mapping old : before.mappings()) {
            after.mappingsOf(old.schema().table()).forEach(mapping -> targets.put(old.target(), mapping.target()));
        }
        // The model names its own tables and columns, so what it still has keeps its name.
        targets.keySet()
                .removeIf(name -> after.table(name).map(TargetTable::declared).isPresent());

        Map<String, String> tables = choose(
                targets,
                name -> before.table(name).isPresent(),
                name -> after.table(name).isPresent());
        Map<String, Map<String, String>> columns = new LinkedHashMap<>();
        for (TargetTable old : before.tables()) {
            after.table(tables.getOrDefault(old.name(), old.name()))
                    .map(table -> columns(before, old, after, table))
                    .filter(renamed -> !renamed.isEmpty())
                    .ifPresent(renamed -> columns.put(old.name(), renamed));
        }
        return new Renames(tables, columns);
    }

    public boolean isEmpty() {
        return tables.isEmpty() && columns.isEmpty();
    }

    /** What a table is called afterwards. */
    public String table(String table) {
        return tables.getOrDefault(table, table);
    }

    /** What a column is called afterwards. Its table goes by its old name. */
    public String column(String table, String column) {
        return columns.getOrDefault(table, Map.of()).getOrDefault(column, column);
    }

    /** The binding that a later catalog has for a column of an earlier mapping, and the table that it leads to. */
    static Optional<Map.Entry<String, Binding>> successor(Mapping old, int column, Catalog after) {
        List<Mapping> shapes = after.mappingsOf(old.schema().table());
        String name = old.schema().columnNames().get(column);
        // A new mask gives a table's schemas other ids.
        return Stream.concat(
                        shapes.stream()
                                .filter(shape ->
                                        shape.schema().id() == old.schema().id()),
                        Lists.reverse(shapes).stream())
                .filter(shape -> shape.schema().columnNames().contains(name))
                .findFirst()
                .map(shape -> Map.entry(
                        shape.target(),
                        shape.bindings().get(shape.schema().columnNames().indexOf(name))));
    }

    private static Map<String, String> columns(Catalog before, TargetTable old, Catalog after, TargetTable table) {
        SetMultimap<String, String> homes = LinkedHashMultimap.create();
        for (Mapping mapping : StarSchema.mappings(before, old.name()).toList()) {
            for (int i = 0; i < mapping.bindings().size(); i++) {
                String column = mapping.bindings().get(i).column();
                successor(mapping, i, after)
                        .filter(home -> home.getKey().equals(table.name()))
                        .ifPresent(home -> homes.put(column, home.getValue().column()));
            }
        }
        homes.entries()
                .removeIf(home -> old.slot(home.getKey()) < 0
                        || table.slot(home.getValue()) < 0
                        || isDeclared(table, home.getKey()));
        Supplier<Map<String, String>> chosen =
                () -> choose(homes, name -> old.slot(name) >= 0, name -> table.slot(name) >= 0);
        for (Cleaning.Derivation derived : before.cleaningOf(old.name()).table().derive()) {
            // An expression may read the derived columns before it, so what is known of those counts too.
            Map<String, String> known = new HashMap<>(chosen.get());
            homes.asMap()
                    .forEach((was, now) -> known.putIfAbsent(
                            was, now.size() == 1 ? now.iterator().next() : was));
            String expression = respell(derived.expression(), known);
            List<String> equal = after.cleaningOf(table.name()).table().derive().stream()
                    .filter(other -> respell(other.expression(), Map.of()).equals(expression))
                    .map(Cleaning.Derivation::column)
                    .filter(name -> table.slot(name) >= 0)
                    .toList();
            if (old.slot(derived.column()) >= 0 && !isDeclared(table, derived.column())) {
                homes.putAll(derived.column(), equal.contains(derived.column()) ? List.of(derived.column()) : equal);
            }
        }
        return chosen.get();
    }

    private static boolean isDeclared(TargetTable table, String column) {
        return table.declared() != null && table.slot(column) >= 0;
    }

    /**
     * A name is renamed if all that it held has one new home, or else if it vanishes. Of several that end in one home,
     * one is renamed and the others are merged into it.
     *
     * @param homes by old name, the names that now have its contents
     */
    static Map<String, String> choose(
            SetMultimap<String, String> homes, Predicate<String> existed, Predicate<String> exists) {
        Set<String> staying = new HashSet<>();
        while (true) {
            Predicate<String> occupied =
                    name -> existed.test(name) && (staying.contains(name) || !homes.containsKey(name));
            Map<String, String> renamed = new LinkedHashMap<>();
            homes.keySet().stream()
                    .filter(name -> !staying.contains(name) && !homes.containsEntry(name, name))
                    .filter(name -> homes.get(name).size() == 1 || !exists.test(name))
                    .sorted(Comparator.comparing(name -> homes.get(name).size() > 1))
                    .forEachOrdered(name -> homes.get(name).stream()
                            .filter(home -> !occupied.test(home) && !renamed.containsValue(home))
                            .findFirst()
                            .ifPresent(home -> renamed.put(name, home)));
            // A name is free only if its holder is renamed too, as in a swap. Each round may find more that are not.
            if (!staying.addAll(renamed.values().stream()
                    .filter(home -> existed.test(home) && !renamed.containsKey(home))
                    .toList())) {
                return renamed;
            }
        }
    }

    /** An expression in one spelling for all that mean the same, with new names for some of its columns. */
    static String respell(String expression, Map<String, String> renamed) {
        Set<String> columns = Formula.columnsOf(expression);
        List<String> tokens =
                TOKEN.matcher(expression).results().map(MatchResult::group).toList();
        StringJoiner spelled = new StringJoiner(" ");
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            String word = token.startsWith("'") ? token : token.toLowerCase(Locale.ROOT);
            String name = token.length() > 1 && token.startsWith("\"")
                    ? token.substring(1, token.length() - 1).replace("\"\"", "\"")
                    : word;
            boolean called = i + 1 < tokens.size() && tokens.get(i + 1).equals("(");
            spelled.add(columns.contains(name) && !called ? Sql.quote(renamed.getOrDefault(name, name)) : word);
        }
        return spelled.toString();
    }
}
