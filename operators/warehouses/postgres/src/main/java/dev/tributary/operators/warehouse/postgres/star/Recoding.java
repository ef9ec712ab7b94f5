package dev.tributary.operators.warehouse.postgres.star;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.operators.sql.Sql;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.rule.Conversion;
import dev.tributary.state.rule.Others;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries a dimension's history through a change of its mappings. Old versions have no source rows to be conformed again,
 * so their values are moved, translated and retyped in SQL. What a closed version held before is kept in {@code _former}.
 */
final class Recoding {

    private final Dimension before;
    private final Dimension after;
    private final List<Move> moves = new ArrayList<>();

    /** The old columns whose values may not stay as they are, and the new ones that may get others. */
    private final Set<String> affected = new LinkedHashSet<>();

    private @Nullable StarTransaction work;
    private String saved = "";

    /** What has become of the binding of one source column. */
    private record Move(SourceSchema schema, Binding from, Binding to) {
        boolean gainsZone() {
            return schema.timezone() != null
                    && from.type().kind() != Kind.TIMESTAMPTZ
                    && from.type().kind().isTemporal()
                    && to.type().kind() == Kind.TIMESTAMPTZ;
        }

        boolean changes() {
            return gainsZone()
                    || !from.column().equals(to.column())
                    || !from.values().equals(to.values())
                    || !from.missing().equals(to.missing())
                    || !Objects.equals(from.conversion(), to.conversion())
                    || (replacesOthers() && !Objects.equals(from.unmapped(), to.unmapped()));
        }

        /** Whether the codes that the new rule does not list become NULL or a constant. */
        private boolean replacesOthers() {
            Binding.Unmapped unmapped = to.unmapped();
            return unmapped != null
                    && Set.of(Others.Action.NULL, Others.Action.CONSTANT)
                            .contains(unmapped.others().action());
        }

        /** What becomes of a code that the new rule does not list: {@code kept}, unless it is replaced. */
        private String unlisted(String code, String kept) {
            if (!replacesOthers()) {
                return kept;
            }
            Binding.Unmapped unmapped = requireNonNull(to.unmapped());
            String constant = unmapped.others().constant();
            return "CASE WHEN " + code + " IS NULL OR " + code + " = ANY (ARRAY["
                    + unmapped.known().stream().map(Sql::literal).collect(joining(", ")) + "]::text[]) THEN " + kept
                    + " ELSE " + (constant == null ? "NULL" : Sql.literal(constant)) + " END";
        }

        private String converted(String text) {
            Conversion undone = from.conversion();
            Conversion done = to.conversion();
            if (Objects.equals(undone, done)) {
                return text;
            }
            String number = new Column("", ColumnType.NUMERIC).read(text) + "::numeric(1000, 24)";
            if (undone != null) {
                number = "(" + number + " - " + ratio(undone.offset()) + ") / nullif(" + ratio(undone.scale()) + ", 0)";
            }
            if (done != null) {
                number = number + " * " + ratio(done.scale()) + " + " + ratio(done.offset());
            }
            return "trim_scale(round(" + number + ", 12))::text";
        }

        private static String ratio(String written) {
            return "(1.000000000000000000000000 * " + written + ")";
        }

        /** The new text for an old one. */
        String translate(String text) {
            Map<String, String> originals = new TreeMap<>();
            Stream.concat(to.values().keySet().stream(), to.missing().stream())
                    .forEach(value -> originals.put(value, value));
            new TreeMap<>(from.values())
                    .descendingMap()
                    .forEach((original, replacement) -> originals.put(replacement, original));
            StringBuilder cases = new StringBuilder();
            originals.forEach((stored, original) -> cases.append(" WHEN " + Sql.literal(stored) + " THEN "
                    + (to.missing().contains(original)
                            ? "NULL"
                            : to.values().containsKey(original)
                                    ? Sql.literal(to.values().get(original))
                                    : unlisted(Sql.literal(original), Sql.literal(original)))));
            String others = unlisted(text, converted(text));
            String translated = originals.isEmpty() ? others : "CASE " + text + cases + " ELSE " + others + " END";
            return gainsZone() ? translated + " || " + Sql.literal(" " + schema.timezone()) : translated;
        }
    }

    /** The catalogs are those of the two dimensions. */
    Recoding(Catalog was, Dimension before, Catalog now, Dimension after) {
        this.before = before;
        this.after = after;
        StarSchema.mappings(was, before.name())
                .forEach(old -> StarSchema.mappings(now, after.name())
                        .filter(mapping -> mapping.schema().id() == old.schema().id())
                        .forEach(mapping -> compare(old, mapping)));
        for (Column old : before.attributes()) {
            if (!after.attributes().contains(old)) {
                affected.add(old.name());
            }
        }
    }

    /** Saves the values that are about to change, if any are. Call it before the DDL. */
    static Optional<Recoding> prepare(StarTransaction work, Star.Occasion occasion, Dimension before, Dimension after)
            throws SQLException {
        Recoding recoding = new Recoding(
                occasion.before().catalog(), before, occasion.after().catalog(), after);
        if (recoding.affected.isEmpty()) {
            return Optional.empty();
        }
        recoding.work = work;
        recoding.saved = work.keep("SELECT h._sk, h._source"
                + recoding.among(before).stream()
                        .map(column -> ", " + column.in("h")
                                + (column.type().equals(ColumnType.MONEY) ? "::numeric::text" : "::text"))
                        .collect(joining())
                + " FROM " + work.table(before.versions()) + " h");
        return Optional.of(recoding);
    }

    private void compare(Mapping old, Mapping mapping) {
        for (int i = 0; i < Math.min(old.bindings().size(), mapping.bindings().size()); i++) {
            Binding from = old.bindings().get(i);
            Binding to = mapping.bindings().get(i);
            Move move = new Move(mapping.schema(), from, to);
            if (move.changes()) {
                moves.add(move);
                affected.addAll(List.of(from.column(), to.column()));
            }
        }
    }

    /** Writes the new values. Call it after the DDL. */
    void apply() throws SQLException {
        requireNonNull(work, "The old values were not saved");
        List<Column> written = among(after);
        String rows = "(SELECT o._sk"
                + written.stream()
                        .map(column -> ", " + column.read(text(column)) + " AS " + column.quoted())
                        .collect(joining())
                + " FROM " + saved + " o OFFSET 0)";
        StringBuilder former = new StringBuilder("'{}'::jsonb");
        for (Column old : among(before)) {
            String now = written.stream().anyMatch(column -> column.name().equals(old.name()))
                    ? old.in("n") + "::text"
                    : "NULL";
            former.append(" || jsonb_build_object(" + Sql.literal(old.name()) + ", nullif(" + old.in("o") + ", " + now
                    + "))");
        }
        work.run("UPDATE " + work.table(after.versions())
                + " h SET _former = CASE WHEN h._valid_to IS NULL THEN h._former ELSE nullif(jsonb_strip_nulls("
                + former + ") || coalesce(h._former, '{}'), '{}') END"
                + work.values(after.versions(), written, "n").entrySet().stream()
                        .map(value -> ", " + value.getKey() + " = " + value.getValue())
                        .collect(joining())
                + " FROM " + saved + " o JOIN " + rows + " n ON n._sk = o._sk WHERE h._sk = o._sk");
    }

    /** A source's rows take a column's text from the column that moved here, lose it if theirs moved away, and else keep it. */
    private String text(Column column) {
        Map<String, String> bySource = new TreeMap<>();
        for (Move move : moves) {
            if (move.to().column().equals(column.name())) {
                // No version has the values of a column that the model had left out.
                boolean stored = among(before).stream()
                        .anyMatch(old -> old.name().equals(move.from().column()));
                bySource.put(
                        move.schema().table().toString(),
                        stored ? move.translate("o." + Sql.quote(move.from().column())) : "NULL");
            } else if (move.from().column().equals(column.name())) {
                bySource.putIfAbsent(move.schema().table().toString(), "NULL");
            }
        }
        String kept = among(before).stream().anyMatch(old -> old.name().equals(column.name()))
                ? column.in("o")
                : "NULL::text";
        StringBuilder cases = new StringBuilder();
        bySource.forEach((source, text) -> cases.append(" WHEN " + Sql.literal(source) + " THEN " + text));
        return bySource.isEmpty() ? kept : "CASE o._source" + cases + " ELSE " + kept + " END";
    }

    /** Whether some source's values in a column go elsewhere, or are written otherwise. */
    boolean changes(String column) {
        return moves.stream().anyMatch(move -> move.from().column().equals(column));
    }

    /** If an old column's values may be lost, the condition that its text in a version called {@code o} is. */
    Optional<String> loses(Column old) {
        if (!affected.contains(old.name())) {
            return Optional.empty();
        }
        Map<String, String> bySource = new TreeMap<>();
        for (Move move : moves) {
            if (move.from().column().equals(old.name())) {
                bySource.put(move.schema().table().toString(), lacks(move.to().column(), move.translate(old.in("o"))));
            }
        }
        return Optional.of(
                "coalesce(" + Scope.choose("o._source", bySource) + ", " + lacks(old.name(), old.in("o")) + ")");
    }

    private String lacks(String name, String text) {
        return after.attributes().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .map(column -> "(" + column.read(text) + " IS NULL)")
                .orElse("true");
    }

    private List<Column> among(Dimension dimension) {
        return dimension.attributes().stream()
                .filter(column -> affected.contains(column.name()))
                .toList();
    }
}
