package dev.tributary.operators.match;

import dev.tributary.operators.ontology.UnitNames;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.settings.Glob;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the pins of the rules. */
public final class Pins {
    private static final Pattern LABEL = Pattern.compile("(.+)\\((.+)\\)");

    private Pins() {}

    /**
     * The index of the schema's column that a pin such as {@code south.person.gender} names. Where no
     * name is exactly that, one that differs only in case and punctuation will do.
     */
    public static OptionalInt column(String pin, SourceSchema schema) {
        return columnPart(pin, schema.table())
                .map(wanted -> named(wanted, schema))
                .filter(OptionalInt::isPresent)
                .findFirst()
                .orElse(OptionalInt.empty());
    }

    /** Whether a pin of a column may be about this table. */
    static boolean reaches(String pin, TableId table) {
        return columnPart(pin, table).findAny().isPresent();
    }

    /** What follows the table in a pin. Names can hold dots, so with a star there may be several readings. */
    private static Stream<String> columnPart(String pin, TableId table) {
        String prefix = table + ".";
        if (!isWildcard(pin)) {
            return pin.startsWith(prefix) ? Stream.of(pin.substring(prefix.length())) : Stream.empty();
        }
        return IntStream.range(0, pin.length())
                .filter(dot -> pin.charAt(dot) == '.'
                        && pin.lastIndexOf('.', dot - 1) >= 0
                        && matches(pin.substring(0, dot), table))
                .mapToObj(dot -> pin.substring(dot + 1));
    }

    /** Whether an entry of a table's {@code from} names a source table. A star stands for any text in the source's name or in the table's. */
    public static boolean matches(String pin, TableId table) {
        if (!isWildcard(pin)) {
            return pin.equals(table.toString());
        }
        TableId pattern = TableId.parse(pin);
        return new Glob(pattern.source()).matches(table.source()) && new Glob(pattern.name()).matches(table.name());
    }

    public static boolean isWildcard(String pin) {
        return pin.contains("*");
    }

    /** Of two pins that name the same thing, the greater counts: one without a star, or else the one that spells out more. */
    static int exactness(String pin) {
        return isWildcard(pin) ? pin.replace("*", "").length() : Integer.MAX_VALUE;
    }

    private static OptionalInt named(String wanted, SourceSchema schema) {
        List<SourceColumn> columns = schema.columns();
        return IntStream.concat(
                        IntStream.range(0, columns.size())
                                .filter(i -> columns.get(i).label().equals(wanted)
                                        || columns.get(i).name().equals(wanted)),
                        IntStream.range(0, columns.size()).filter(i -> names(wanted, columns.get(i))))
                .findFirst();
    }

    /** A column with a unit from a row of units answers to {@code Glucose (mg/dL)} and to {@code Glucose}. */
    private static boolean names(String wanted, SourceColumn column) {
        Matcher labelled = LABEL.matcher(wanted);
        if (column.unit().isEmpty() || !labelled.matches()) {
            return sameName(column.name(), wanted);
        }
        return sameName(column.name(), labelled.group(1))
                && UnitNames.canonical(column.unit()).equals(UnitNames.canonical(labelled.group(2)));
    }

    static boolean sameName(String a, String b) {
        String letters = Words.letters(a);
        return !letters.isEmpty() && letters.equals(Words.letters(b));
    }

    /** The rule whose {@code from} names a source table most exactly. */
    public static Optional<TableRule> table(TableId table, Rules rules) {
        return rules.tables().stream()
                .flatMap(rule ->
                        rule.from().stream().filter(pin -> matches(pin, table)).map(pin -> Map.entry(pin, rule)))
                .max(Comparator.comparingInt(pinned -> exactness(pinned.getKey())))
                .map(Map.Entry::getValue);
    }

    /** Whether pins keep a table that they do not name from having this name. */
    static boolean reserve(String name, TableId table, Rules rules) {
        return rules.tables().stream()
                .anyMatch(rule -> rule.name().equals(name)
                        ? rule.from().stream()
                                .anyMatch(pin -> new Glob(TableId.parse(pin).source()).matches(table.source()))
                        : !rule.from().isEmpty() && Naming.collide(rule.name(), name));
    }
}
