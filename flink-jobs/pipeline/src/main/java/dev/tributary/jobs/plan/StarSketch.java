package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;

import dev.tributary.jobs.plan.StarProposal.Reference;
import dev.tributary.operators.settings.YamlText;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.operators.warehouse.postgres.star.StarSchema;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells facts from dimensions by their references, times and measures, and writes the rules for them. */
final class StarSketch {
    /** Amounts whose sum means something. A result, a rate or a running total is none. */
    private static final Pattern ADDITIVE = Pattern.compile(
            "(.*_)?(amount|amt|cost|charge|fee|paid|payment|revenue|sale|profit|tax|expense|coverage|quantity|qty|subtotal)s?"
                    + "(_(total|due|paid|usd|eur|gbp))?|((line|order|invoice|grand)_)?total");

    private static final Pattern NOT_ADDITIVE =
            Pattern.compile("(^|_)(unit|avg|average|mean|median|min|max|cum|cumulative|running|ytd|pct|percent)_");

    /** A column of this name says that the table's amounts are in a unit that differs by row. */
    private static final Pattern UNIT = Pattern.compile("(.*_)?(units?|uom|currency)(_(id|code|name))?");

    private static final int LONGEST_PATH = 3;
    private static final int MOST_MEASURES = 4;

    private final Catalog catalog;
    private final List<Reference> references;
    private final List<TableProfile> profiles;
    private final Set<String> facts = new LinkedHashSet<>();
    private final Set<String> passed = new HashSet<>();
    private final Set<String> dimensions = new HashSet<>();
    private final Set<Reference> used = new HashSet<>();

    StarSketch(Catalog catalog, List<Reference> references, List<TableProfile> profiles) {
        this.profiles = profiles;
        this.catalog = catalog;
        this.references = references;
        catalog.tables().stream().filter(this::looksLikeAFact).forEach(table -> facts.add(table.name()));
        boolean shrunk = true;
        while (shrunk) {
            Set<String> still = Set.copyOf(facts);
            shrunk = facts.removeIf(fact -> to(fact).anyMatch(reference -> !still.contains(reference.table())));
        }
        for (Reference reference : facts.stream()
                .flatMap(this::from)
                .filter(reference -> !reference.table().equals(reference.target()))
                .toList()) {
            used.add(reference);
            if (!facts.contains(reference.target())) {
                (onlyLinks(table(reference.target())) ? passed : dimensions).add(reference.target());
            }
        }
        passed.stream()
                .flatMap(this::from)
                .filter(reference -> !facts.contains(reference.target()) && !passed.contains(reference.target()))
                .forEach(reference -> {
                    used.add(reference);
                    dimensions.add(reference.target());
                });
    }

    /** A table that others refer to needs more than a date to be a fact: a patient has a date and a clinic too. */
    private boolean looksLikeAFact(TargetTable table) {
        long outgoing = from(table.name())
                .filter(reference -> !reference.target().equals(table.name()))
                .count();
        Optional<String> time = times(table).best();
        boolean weighty =
                to(table.name()).findAny().isEmpty() || !measures(table).isEmpty();
        return outgoing > 0
                && time.isPresent()
                && (weighty || (outgoing > 1 && !time.get().contains("creat")));
    }

    /**
     * Whether the table only links others and has no attributes of its own, as an inventory row links a film and a
     * store.
     */
    private boolean onlyLinks(TargetTable table) {
        return from(table.name())
                                .filter(reference -> !facts.contains(reference.target())
                                        && from(reference.target())
                                                .noneMatch(back -> back.target().equals(table.name())))
                                .count()
                        > 1
                && table.columns().stream()
                        .allMatch(column ->
                                isKey(table, column) || column.type().kind().isTemporal());
    }

    private boolean isKey(TargetTable table, TargetColumn column) {
        return column.identifier()
                || column.name().endsWith("_id")
                || from(table.name()).anyMatch(reference -> reference.column().equals(column.name()))
                || to(table.name()).anyMatch(reference -> reference.key().equals(column.name()));
    }

    private EventTimes times(TargetTable table) {
        return new EventTimes(catalog, table, profiles);
    }

    private List<String> measures(TargetTable table) {
        return table.columns().stream()
                .filter(column ->
                        (column.type().kind() == Kind.DECIMAL || column.type().kind() == Kind.FLOAT)
                                && !isKey(table, column))
                .map(TargetColumn::name)
                .toList();
    }

    private List<String> sums(TargetTable table) {
        if (table.columns().stream()
                .anyMatch(column -> UNIT.matcher(column.name()).matches())) {
            return List.of();
        }
        return measures(table).stream()
                .filter(name -> ADDITIVE.matcher(name).matches()
                        && !NOT_ADDITIVE.matcher(name).find()
                        && placements(table)
                                .noneMatch(placed -> placed.openProposal() != null
                                        && (name.equals(placed.column()) || name.equals(placed.proposal()))))
                .limit(MOST_MEASURES)
                .toList();
    }

    private Stream<Decision.Placement> placements(TargetTable table) {
        return catalog.decisions().stream()
                .filter(decision -> decision.target().equals(table.name()))
                .flatMap(decision -> decision.columns().stream());
    }

    boolean joinsFactToDimension(Reference reference) {
        return facts.contains(reference.table()) && dimensions.contains(reference.target());
    }

    /** Empty if there is no fact. */
    String yaml() {
        Map<String, List<String>> flatten = new HashMap<>();
        dimensions.forEach(dimension -> flatten.put(dimension, paths(dimension, List.of(dimension))));
        List<String> lines = new ArrayList<>();
        for (TargetTable table : catalog.tables()) {
            List<String> rules = rules(table, flatten.getOrDefault(table.name(), List.of()));
            if (!rules.isEmpty()) {
                lines.add("  " + YamlText.scalar(table.name()) + ":");
                rules.forEach(rule -> lines.add("    " + rule));
            } else if (from(table.name()).count() > 1
                    && StarSchema.keys(catalog, table.name()).stream().anyMatch(key -> key.size() > 1)) {
                lines.add("  # " + YamlText.scalar(table.name())
                        + " is many-to-many. A path through it would multiply the measures.");
            }
        }
        return facts.isEmpty() ? "" : "tables:\n" + String.join("\n", lines) + "\n";
    }

    private List<String> rules(TargetTable table, List<String> flatten) {
        List<String> rules = new ArrayList<>();
        String dated = "";
        if (facts.contains(table.name())) {
            String time = times(table).best().orElseThrow();
            List<String> gap = times(table).gap(time);
            dated = gap.isEmpty() ? "" : "# ";
            rules.add("kind: fact");
            gap.forEach(sentence -> rules.add("# " + YamlText.comment(sentence)));
            rules.add(dated + "time: " + YamlText.scalar(time));
        } else if (dimensions.contains(table.name())) {
            rules.addAll(List.of("kind: dimension", "history: true"));
        }
        List<Reference> own = from(table.name()).filter(used::contains).toList();
        if (!own.isEmpty()) {
            rules.add("references:");
        }
        for (Reference reference : own) {
            if (!reference.unproven().isEmpty()) {
                rules.add("  # "
                        + YamlText.comment(
                                "Nothing shows what these values name in " + String.join(", ", reference.unproven())
                                        + ". If you know, add that source to \"column\"."));
            }
            rules.add("  " + reference(reference));
        }
        if (!flatten.isEmpty()) {
            rules.add("flatten: [" + flatten.stream().map(YamlText::scalar).collect(joining(", ")) + "]");
        }
        if (facts.contains(table.name())) {
            String sums = sums(table).stream()
                    .map(column -> ", " + YamlText.scalar(column) + ": "
                            + (column.matches("\\w+") ? "sum(" + column + ")" : YamlText.scalar("sum(" + column + ")")))
                    .collect(joining());
            rules.addAll(List.of(
                    dated + "rollups:",
                    dated + "  totals: {levels: [day, month, year], measures: {rows: count(*)" + sums + "}}"));
        }
        return rules;
    }

    private String reference(Reference reference) {
        List<String> parts = new ArrayList<>();
        if (!reference.keys().isEmpty()) {
            parts.add("column: " + mapping(reference.keys()));
        } else if (!isUnderstood(reference)) {
            parts.add("column: " + YamlText.scalar(reference.key()));
        }
        if (!reference.sources().isEmpty()) {
            parts.add("source: " + mapping(reference.sources()));
        }
        Map<String, String> within = reference.within();
        if (within != null) {
            boolean alike =
                    within.entrySet().stream().allMatch(pair -> pair.getKey().equals(pair.getValue()));
            parts.add("within: "
                    + (alike
                            ? within.keySet().stream().map(YamlText::scalar).collect(joining(", ", "[", "]"))
                            : mapping(within)));
        }
        String target = YamlText.scalar(reference.target());
        return YamlText.scalar(reference.column()) + ": "
                + (parts.isEmpty() ? target : "{table: " + target + ", " + String.join(", ", parts) + "}");
    }

    /** Whether the column that it names is the key in every source. */
    private boolean isUnderstood(Reference reference) {
        Origins origins = Origins.of(catalog, reference.target());
        List<String> key = List.of(reference.key());
        return origins.tables().stream()
                .allMatch(table -> origins.key(table).equals(key)
                        || (reference.within() == null
                                && origins.keyWithinMember(table).equals(key)));
    }

    private static String mapping(Map<String, String> entries) {
        return entries.entrySet().stream()
                .map(entry -> YamlText.scalar(entry.getKey()) + ": " + YamlText.scalar(entry.getValue()))
                .collect(joining(", ", "{", "}"));
    }

    /** The paths that a dimension flattens. They end at another dimension, which has the rest itself. */
    private List<String> paths(String table, List<String> visited) {
        List<String> paths = new ArrayList<>();
        for (Reference reference : from(table)
                .filter(each -> !visited.contains(each.target()) && !facts.contains(each.target()))
                .toList()) {
            used.add(reference);
            boolean alone = from(table)
                            .filter(other -> other.target().equals(reference.target())
                                    || other.column().equals(reference.target()))
                            .count()
                    == 1;
            String step = alone ? reference.target() : reference.column();
            List<String> further = dimensions.contains(reference.target()) || visited.size() >= LONGEST_PATH
                    ? List.of()
                    : paths(
                            reference.target(),
                            Stream.concat(visited.stream(), Stream.of(reference.target()))
                                    .toList());
            paths.addAll(
                    further.isEmpty()
                            ? List.of(step)
                            : further.stream().map(rest -> step + "." + rest).toList());
        }
        return paths;
    }

    private Stream<Reference> from(String table) {
        return references.stream().filter(reference -> reference.table().equals(table));
    }

    private Stream<Reference> to(String table) {
        return references.stream()
                .filter(reference ->
                        reference.target().equals(table) && !reference.table().equals(table));
    }

    private TargetTable table(String name) {
        return catalog.table(name).orElseThrow();
    }
}
