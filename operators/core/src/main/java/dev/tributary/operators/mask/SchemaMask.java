package dev.tributary.operators.mask;

import dev.tributary.operators.profile.ValueForm;
import java.util.Map;
import com.google.common.base.CharMatcher;
import dev.tributary.operators.conform.Conformer;
import dev.tributary.operators.conform.Outcome;
import dev.tributary.state.change.Masked;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import dev.tributary.state.value.Notation;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The masks of one schema, compiled. The schema may have been masked before, as those that a rebuild takes over have.
 * A hash that the masks still ask for then stays as it is, and any other is left out, as its value cannot be had.
 */
final class SchemaMask {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,3})?");
    private static final String MIDNIGHT = " 00:00:00";

    private final SourceSchema from;
    private final SourceSchema to;
    private final boolean opaqueKeys;
    private final UnaryOperator<String> hasher;
    private final List<Kept> kept = new ArrayList<>();

    /** A column that stays, and how its values are brought into canonical notation if they are to be hashed. */
    private record Kept(int index, @Nullable Conformer hashed) {}

    SchemaMask(SourceSchema schema, Coverage coverage, SourceMasks masks) {
        this.from = schema;
        this.opaqueKeys = masks.opaqueKeys();
        this.hasher = masks.key().hasher();
        String keyId = masks.key().id();
        List<SourceColumn> columns = new ArrayList<>();
        List<String> hashed = new ArrayList<>();
        List<SourceColumn> excluded = new ArrayList<>();
        schema.masked().excluded().stream()
                .filter(column -> coverage.of(schema.table(), column).isPresent())
                .forEach(excluded::add);
        for (int i = 0; i < schema.columns().size(); i++) {
            SourceColumn column = schema.columns().get(i);
            Mask.Action action =
                    coverage.of(schema.table(), column).map(Mask::action).orElse(Mask.Action.KEEP);
            boolean isHash = schema.masked().hashed().contains(column.name());
            SourceColumn text = new SourceColumn(
                    column.name(),
                    ColumnType.TEXT,
                    Notation.CANONICAL,
                    column.role(),
                    column.comment(),
                    column.lineage());
            if (action == Mask.Action.HASH
                    && (!isHash || schema.masked().keyId().equals(keyId))) {
                kept.add(new Kept(
                        i,
                        isHash
                                ? null
                                : Conformer.canonical(
                                        SourceSchema.of(schema.table(), List.of(column), schema.timezone()))));
                columns.add(text);
                hashed.add(column.name());
            } else if (action != Mask.Action.KEEP) {
                excluded.add(text);
            } else if (!isHash) {
                kept.add(new Kept(i, null));
                columns.add(column);
            }
        }
        Masked masked = hashed.isEmpty() && excluded.isEmpty() ? Masked.NONE : new Masked(hashed, excluded, keyId);
        this.to = masked.equals(schema.masked())
                ? schema
                : SourceSchema.of(schema.table(), columns, schema.timezone(), masked)
                        .renamedTo(schema.nameInSource());
    }

    SourceSchema schema() {
        return to;
    }

    boolean changes() {
        return to.id() != from.id();
    }

    /** Whether the rows' keys are hashed, because a masked value may be part of them. */
    boolean hidesKeys() {
        return hidesKeys(to);
    }

    /** Whether they are, and were not by the same secret already. */
    boolean rehashesKeys() {
        return hidesKeys(to)
                && !(hidesKeys(from) && from.masked().keyId().equals(to.masked().keyId()));
    }

    private boolean hidesKeys(SourceSchema schema) {
        return schema.keysHoldMaskedValues() || (opaqueKeys && !schema.masked().equals(Masked.NONE));
    }

    /** {@code canonical} says that the values are in canonical notation already, as a sample's are. */
    Cells apply(Cells cells, boolean canonical) {
        List<@Nullable String> values = cells.values();
        BitSet unchanged = cells.unchanged();
        List<@Nullable String> masked = new ArrayList<>(kept.size());
        BitSet stillUnchanged = new BitSet(0);
        for (Kept column : kept) {
            String value = column.index() < values.size() ? values.get(column.index()) : null;
            Conformer reader = column.hashed();
            if (value != null
                    && reader != null
                    && !canonical
                    && from.columns().get(column.index()).notation() instanceof Notation.Written
                    && reader.conform(Cells.of(List.of(value))) instanceof Outcome.Conformed read) {
                value = read.cells().values().get(0);
            }
            stillUnchanged.set(masked.size(), unchanged.get(column.index()));
            masked.add(value == null || reader == null ? value : hash(column.index(), value));
        }
        return Cells.of(masked, stillUnchanged);
    }

    TableProfile apply(TableProfile profile) {
        List<ColumnSketch> sketches = new ArrayList<>();
        for (Kept column : kept) {
            ColumnSketch sketch = profile.columns().get(column.index());
            UnaryOperator<List<ColumnSketch.Count>> hashes = counts -> counts.stream()
                    .map(count -> count.value().isBlank() ? count : new ColumnSketch.Count(ValueForm.of(hash(column.index(), count.value())), count.times(), true, count.hash()))
                    .toList();
            sketches.add(
                    column.hashed() == null
                            ? sketch
                            : new ColumnSketch(
                                    sketch.present(),
                                    sketch.distinct(),
                                    hashes.apply(sketch.landmarks()),
                                    hashes.apply(sketch.others()), null, null, new ColumnSketch.Redaction(Map.of(), null)));
        }
        return new TableProfile(to, profile.rows(), sketches, profile.references());
    }

    /** One hash for all the spellings of a value. A blank stays blank, so that it still matches nothing. */
    private String hash(int column, String value) {
        Kind kind = from.columns().get(column).type().kind();
        String text = Normalizer.normalize(CharMatcher.whitespace().trimFrom(value), Normalizer.Form.NFC);
        if (kind.isNumeric() && NUMBER.matcher(text).matches()) {
            text = new BigDecimal(text).stripTrailingZeros().toPlainString();
        } else if (kind == Kind.TIMESTAMP && text.endsWith(MIDNIGHT)) {
            text = text.replace(MIDNIGHT, "");
        }
        return text.isEmpty() ? text : hasher.apply(text);
    }
}
