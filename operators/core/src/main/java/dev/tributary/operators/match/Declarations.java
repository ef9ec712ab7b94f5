package dev.tributary.operators.match;

import dev.tributary.operators.conform.ColumnChecks;
import dev.tributary.operators.profile.SampledValue;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.CleaningPlan;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredReference;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import dev.tributary.state.value.Notation;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The model's tables as the matcher sees them: tables without values. */
public final class Declarations {
    /** No source has this name. */
    private static final String SOURCE = "+model";

    private Declarations() {}

    public static TableId id(String table) {
        return new TableId(SOURCE, table);
    }

    public static DescribedTable describe(DeclaredTable table) {
        List<SourceColumn> columns = new ArrayList<>();
        Map<String, TableId> references = new HashMap<>();
        for (DeclaredColumn column : table.columns()) {
            Optional<DeclaredReference> reference = table.referenceOf(column.name());
            reference.ifPresent(found -> references.put(column.name(), id(found.table())));
            boolean key = !table.keys().isEmpty() && table.keys().get(0).contains(column.name());
            SourceColumn.Role role = key
                    ? SourceColumn.Role.KEY
                    : reference.isPresent() ? SourceColumn.Role.REFERENCE : SourceColumn.Role.VALUE;
            // Text holds a source's numbers too, so that type says nothing against them.
            Kind kind = column.incomingType().kind();
            ColumnType type = kind == Kind.TEXT || kind == Kind.OTHER ? ColumnType.UNKNOWN : column.type();
            columns.add(new SourceColumn(column.name(), type, Notation.CANONICAL, role, column.comment()));
        }
        return DescribedTable.withoutValues(id(table.name()), table.comment(), columns, references);
    }

    /** It has a zone, since only a source can lack one. */
    static TableProfile profile(DeclaredTable table) {
        TableProfile described = describe(table).profile();
        return new TableProfile(described.schema().inZone("UTC"), 0, described.columns(), described.references());
    }

    /** The warehouse table for rows with these columns. Those that it has come first, so that each has one slot on both sides. */
    static TargetTable target(DeclaredTable table, TargetTable rows) {
        List<TargetColumn> stored = new ArrayList<>();
        for (DeclaredColumn column : table.columns()) {
            stored.add(new TargetColumn(
                    column.name(),
                    column.type(),
                    rows.columns().get(rows.slot(column.name())).identifier()));
        }
        if (rows.slot(CleaningPlan.FILLED.name()) >= 0) {
            stored.add(CleaningPlan.FILLED);
        }
        List<String> names = stored.stream().map(TargetColumn::name).toList();
        List<TargetColumn> incoming = rows.columns().stream()
                .sorted(Comparator.comparingInt(
                        column -> names.contains(column.name()) ? names.indexOf(column.name()) : names.size()))
                .toList();
        return new TargetTable(
                rows.name(),
                stored,
                rows.optimization(),
                rows.grouping(),
                rows.modelling(),
                rows.warehouses(),
                table,
                incoming);
    }

    /**
     * What the model holds against a column's coding, if anything. It has no values to compare, so only a stated unit, the
     * codes in its comment and its type can.
     */
    static Optional<CodingCheck> objection(ProfiledColumn arriving, ProfiledColumn declaration, ColumnType type) {
        CodingCheck stated = CodingCheck.of(arriving, declaration);
        if (stated.conflicts()) {
            return Optional.of(stated);
        }
        if (!declaration.unit().isEmpty()
                && arriving.unit().isEmpty()
                && !arriving.values().converted()) {
            return different("only the model says that it is in " + declaration.unit());
        }
        List<String> values = arriving.values().forms();
        Set<String> codes = CodeLegend.of(declaration).keySet();
        if (!codes.isEmpty()
                && !values.isEmpty()
                && arriving.values().presuming(codes).stream()
                        .map(SampledValue::text)
                        .noneMatch(value -> codes.stream().anyMatch(value::equalsIgnoreCase))) {
            return different("its codes are not those of the model's comment");
        }
        long fitting = values.stream()
                .filter(value -> type.kind() == Kind.OTHER
                        || ColumnChecks.constant(value, type, ZoneOffset.UTC).isPresent())
                .count();
        return 2 * fitting < values.size() ? different("its values do not fit " + type.sql()) : Optional.empty();
    }

    /**
     * Whether a column can fill a generated key, or a foreign key to one, with no guess at a join. A table may have both an {@code
     * id} and a {@code pid}, and the wrong one would give rows the wrong parents. Any other column needs no such proof.
     */
    static boolean joinsSurely(ProfiledColumn column, @Nullable DeclaredColumn declared) {
        if (declared == null || !declared.numbered()) {
            return true;
        }
        if (!declared.generated()) {
            return column.profile().referent(column.source().name()).isPresent();
        }
        return column.profile().schema().ownKey().equals(List.of(column.source().name()))
                && ProfiledColumn.of(column.profile(), column.ontology()).stream()
                        .filter(other -> other.source().role() == SourceColumn.Role.VALUE
                                && other.identifier()
                                && other.kind() == column.kind())
                        .noneMatch(other ->
                                other.values().distinct() == other.values().present());
    }

    private static Optional<CodingCheck> different(String why) {
        return Optional.of(new CodingCheck(CodingCheck.Verdict.DIFFERENT, why));
    }
}
