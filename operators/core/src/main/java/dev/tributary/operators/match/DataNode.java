package dev.tributary.operators.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tributary.operators.expression.Derivations;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.ColumnRule;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.GroupRules;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.Routes;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A data node: a warehouse table, with the source schemas behind it. */
final class DataNode {
    private final String name;
    private final @Nullable TableRule rule;
    private final UnaryOperator<TableId> originals;
    private final Separations separations;
    private final List<MergedColumn> slots = new ArrayList<>();
    private final List<List<ProfiledColumn>> schemas = new ArrayList<>();
    private final Set<TableId> tables = new LinkedHashSet<>();
    private final Map<Integer, ColumnPlacer.Seat> lateProposals = new HashMap<>();

    /** How many slots come before the columns that the rules add. Later slots follow those, which so keep their places. */
    private int addedAt = -1;

    DataNode(String name, Rules rules) {
        this.originals = rules::original;
        this.separations = new Separations(rules);
        this.name = name;
        this.rule = rules.table(name).orElse(null);
    }

    /** Gives it the columns of a table of the model, but for those that the rules derive. */
    void declare(DeclaredTable table, Ontology ontology) {
        List<ProfiledColumn> columns = ProfiledColumn.of(Declarations.profile(table), ontology);
        for (ProfiledColumn column : columns) {
            DeclaredColumn declared = table.columns().get(column.index());
            if (!adds(declared.name())) {
                append(declared.name(), ontology).declare(column, declared);
            }
        }
        schemas.add(columns);
    }

    @Nullable
    DeclaredTable declared() {
        return rule == null ? null : rule.declared();
    }

    /** Whether the job needs a source column's values: the warehouse has its slot, or a rule reads that. */
    boolean needs(ProfiledColumn column, MergedColumn slot) {
        DeclaredTable table = declared();
        if (table == null || slot.declared()) {
            return true;
        }
        return Derivations.read(requireNonNull(rule)).contains(slot.name())
                || table.captures()
                        .getOrDefault(column.table().source(), List.of())
                        .contains(column.source().name());
    }

    /** Whether a person has rejected merging the source table with one of those that are here. */
    boolean refuses(TableId table) {
        return tables.stream().anyMatch(own -> separations.between(table, own));
    }

    void join(TableId table, List<ProfiledColumn> columns) {
        tables.add(table);
        schemas.add(columns);
    }

    MergedColumn append(String column, Ontology ontology) {
        MergedColumn slot = new MergedColumn(column, columnRule(column), ontology, this::twinOf, separations);
        slots.add(slot);
        return slot;
    }

    /** Proposes a column for a later one, which a pin has made. */
    void propose(ColumnPlacer.Seat seat) {
        lateProposals.putIfAbsent(seat.slot(), seat);
    }

    /** A seat, with any proposal that has since been made for its column. */
    ColumnPlacer.Seat latest(ColumnPlacer.Seat seat) {
        return seat.status() == Decision.Status.NEW ? lateProposals.getOrDefault(seat.slot(), seat) : seat;
    }

    /** The ids of the schemas that added columns after the table's derived columns. */
    Stream<Long> lateSchemas() {
        boolean split = addedAt >= 0 && target().incoming().columns().size() > slots.size();
        return slots.stream()
                .skip(split ? addedAt : slots.size())
                .map(slot -> slot.firstMember().profile().schema().id());
    }

    /**
     * Puts the derived columns ahead of the columns that these schemas added, so that no column changes its position.
     */
    void addBefore(Set<Long> lateFounders) {
        addedAt = Iterables.indexOf(
                slots,
                slot -> lateFounders.contains(
                        slot.firstMember().profile().schema().id()));
    }

    Optional<MergedColumn> slot(String column) {
        return slots.stream().filter(slot -> slot.name().equals(column)).findFirst();
    }

    /** The model's column with a source column's name, apart from case and punctuation unless that tells two of them apart. */
    Optional<MergedColumn> declaredSlot(String column) {
        return slot(column)
                .filter(MergedColumn::declared)
                .or(() -> slots.stream()
                        .filter(slot -> slot.declared() && Pins.sameName(slot.name(), column))
                        .findFirst());
    }

    /** Whether it is a table of the model to which the file pins this source table, or which the table is written for. */
    boolean takesByName(SourceSchema schema) {
        return rule != null
                && rule.declared() != null
                && (rule.from().stream().anyMatch(pin -> Pins.matches(pin, schema.table()))
                        || schema.columnNames().stream()
                                .allMatch(column -> declaredSlot(column).isPresent()));
    }

    @Nullable
    ColumnRule columnRule(String column) {
        return columnRules().stream()
                .filter(each -> each.name().equals(column))
                .findFirst()
                .orElse(null);
    }

    List<ColumnRule> columnRules() {
        return rule == null ? List.of() : rule.columns();
    }

    /** Whether the rules add a column of this name, to which no source column may go. */
    boolean adds(String column) {
        return rule != null && Derivations.adds(rule, column);
    }

    /** Takes up a column of a stored catalog, and returns its slot unless the rules add it. */
    Optional<MergedColumn> restore(String column, Ontology ontology) {
        if (adds(column)) {
            addedAt = slots.size();
            return Optional.empty();
        }
        return slot(column).or(() -> Optional.of(append(column, ontology)));
    }

    CleaningPlan cleaning(TargetTable table) {
        return rule == null ? CleaningPlan.NONE : Derivations.plan(rule, table);
    }

    TargetTable target() {
        List<TargetColumn> columns =
                new ArrayList<>(slots.stream().map(MergedColumn::target).toList());
        if (rule != null) {
            addedAt = addedAt < 0 ? slots.size() : addedAt;
            columns.addAll(addedAt, Derivations.columns(rule, columns));
        }
        DeclaredTable table = declared();
        TargetTable incoming = new TargetTable(
                name,
                columns,
                rule == null ? Optimization.NONE : rule.optimization(),
                rule == null ? GroupRules.NONE : rule.grouping(),
                rule == null ? Modelling.PLAIN : rule.modelling(),
                rule == null ? Routes.DEFAULT : rule.warehouses());
        return table == null ? incoming : Declarations.target(table, incoming);
    }

    String name() {
        return name;
    }

    List<MergedColumn> slots() {
        return Collections.unmodifiableList(slots);
    }

    /** The columns of each schema that has joined. */
    List<List<ProfiledColumn>> schemas() {
        return schemas;
    }

    /** The schemas of one source table that have joined, oldest first. */
    Stream<SourceSchema> schemasOf(TableId table) {
        return schemas.stream()
                .flatMap(columns -> columns.stream().limit(1))
                .map(column -> column.profile().schema())
                .filter(schema -> schema.table().equals(table));
    }

    /** The table of the same name that has joined from a source which this table's is {@code like}, or the other way round. */
    Optional<TableId> twinOf(TableId table) {
        TableId original = originals.apply(table);
        return tables.stream()
                .filter(other -> !other.equals(table) && originals.apply(other).equals(original))
                .min(Comparator.comparing(other -> !other.equals(original)));
    }

    Set<TableId> tables() {
        return tables;
    }
}
