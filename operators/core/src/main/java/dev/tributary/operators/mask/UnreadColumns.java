package dev.tributary.operators.mask;

import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import java.util.List;

/** Tells the masks that can be added without a rebuild, because their columns have only ever been held. */
public final class UnreadColumns {
    private UnreadColumns() {}

    /**
     * @param before the {@linkplain SourceMasks#settings settings} under which the source was loaded
     * @param known the schemas that the pipeline has
     */
    public static boolean haveAllNewMasks(SourceMasks masks, List<String> before, List<SourceSchema> known) {
        List<SourceSchema> own = known.stream()
                .filter(schema -> schema.table().source().equals(masks.source()))
                .toList();
        return masks.settings().containsAll(before)
                && masks.masks().stream()
                        .filter(mask -> mask.hides() && !before.contains(mask.toString()))
                        .allMatch(mask -> isOfUnread(
                                mask,
                                own.stream()
                                        .filter(schema -> mask.isIn(schema.table()))
                                        .toList(),
                                masks.opaqueKeys()));
    }

    private static boolean isOfUnread(Mask mask, List<SourceSchema> schemas, boolean opaqueKeys) {
        boolean held = schemas.stream()
                .anyMatch(schema -> schema.held().stream().anyMatch(column -> mask.names(schema.table(), column)));
        return held
                && schemas.stream()
                        .filter(schema -> !schema.isHeld())
                        .allMatch(schema -> keepsItsKeys(schema, opaqueKeys)
                                && schema.allColumns().stream()
                                        .map(SourceColumn::name)
                                        .noneMatch(column -> mask.names(schema.table(), column)));
    }

    /** A table's first mask has its rows' keys hashed, unless those are made of key columns alone. */
    private static boolean keepsItsKeys(SourceSchema schema, boolean opaqueKeys) {
        return !opaqueKeys && !schema.ownKey().isEmpty();
    }
}
