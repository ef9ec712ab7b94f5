package dev.tributary.operators.view.sql;

import static java.util.Objects.requireNonNull;

import dev.tributary.operators.settings.DidYouMean;
import dev.tributary.state.change.Masked;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.change.ViewOrigin;
import dev.tributary.state.rule.ViewRule;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import dev.tributary.state.value.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.table.types.logical.RowType;

/**
 * Works out a view's schema. A column that it passes on has the type, the comment and the mask of its source.
 *
 * @param zones by source, the zone of its zoneless timestamps, where the file states one
 */
record ViewSchemas(Map<TableId, InputTable> tables, Map<String, String> zones) {
    InputColumn input(ColumnFlow.Source source) {
        return requireNonNull(table(source).columns().get(source.column()));
    }

    List<InputTable.Origin> origins(ColumnFlow.Source source) {
        return table(source).origins(input(source));
    }

    InputTable table(ColumnFlow.Source source) {
        return requireNonNull(tables.get(source.table()));
    }

    SourceSchema of(ViewRule view, RowType result, List<ColumnFlow.Field> fields) throws BadView {
        List<String> names = result.getFieldNames();
        for (String key : view.key()) {
            if (!names.contains(key)) {
                throw new BadView("It has no column \"" + key + "\" for its key." + DidYouMean.didYouMean(key, names));
            }
        }
        List<SourceColumn> columns = new ArrayList<>();
        List<String> hashed = new ArrayList<>();
        String keyId = "";
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            List<InputTable.Origin> from = fields.get(i).same().stream()
                    .flatMap(source -> origins(source).stream())
                    .toList();
            ColumnType type = type(i, result, fields.get(i).same());
            checkZone(view, name, type, fields.get(i).same());
            columns.add(new SourceColumn(
                    name,
                    type,
                    Notation.CANONICAL,
                    role(view, name, from),
                    from.isEmpty() ? "" : from.get(0).column().comment()));
            if (!from.isEmpty() && from.stream().allMatch(ViewSchemas::isHashed)) {
                hashed.add(name);
                keyId = from.get(0).schema().masked().keyId();
            }
        }
        return SourceSchema.of(
                view.table(), columns, zones.get(view.table().source()), new Masked(hashed, List.of(), keyId));
    }

    List<ViewOrigin.Lineage> lineage(List<ColumnFlow.Field> fields) {
        return fields.stream()
                .map(field -> new ViewOrigin.Lineage(
                        field.from().stream()
                                .flatMap(source -> origins(source).stream())
                                .map(origin -> new ViewOrigin.Input(
                                        origin.schema().table(), origin.column().name()))
                                .distinct()
                                .toList(),
                        field.unchanged()))
                .toList();
    }

    private ColumnType type(int index, RowType result, Set<ColumnFlow.Source> origins) throws BadView {
        String name = result.getFieldNames().get(index);
        if (name.startsWith("EXPR$")) {
            throw new BadView("Its column " + (index + 1) + " has no name. Give it one with AS.");
        }
        return origins.stream()
                .map(source -> input(source).type())
                .reduce(ColumnType::widen)
                .or(() -> SqlValues.columnType(result.getTypeAt(index)))
                .orElseThrow(() -> new BadView("Its column " + name + " is of type "
                        + result.getTypeAt(index).asSummaryString()
                        + ", which cannot be loaded. Use unnest, take one element, or cast it."));
    }

    private void checkZone(ViewRule view, String name, ColumnType type, Set<ColumnFlow.Source> origins) throws BadView {
        String own = zones.get(view.table().source());
        for (ColumnFlow.Source origin : origins) {
            String source = origin.table().source();
            if (type.kind() == Kind.TIMESTAMP && own != null && !Objects.equals(own, zones.get(source))) {
                throw new BadView("Its column " + name + " has the zoneless times of source " + source
                        + ", which would be taken for times in " + own
                        + ". Give both sources that timezone, or convert the times with convert_tz.");
            }
        }
    }

    private static SourceColumn.Role role(ViewRule view, String name, List<InputTable.Origin> from) {
        if (view.key().contains(name)) {
            return SourceColumn.Role.KEY;
        }
        return from.stream().anyMatch(origin -> origin.column().role() != SourceColumn.Role.VALUE)
                ? SourceColumn.Role.REFERENCE
                : SourceColumn.Role.VALUE;
    }

    private static boolean isHashed(InputTable.Origin origin) {
        return origin.schema().masked().hides(origin.column().name());
    }
}
