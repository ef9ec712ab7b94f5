package dev.tributary.state.mapping;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tributary.state.change.SourceSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How rows of one source schema become rows of a warehouse table.
 *
 * @param version from 1. It grows when anything else here changes or the table needs values that it did not
 *     store, and only then, because the row store conforms again every row that went through an older version.
 * @param target empty if the schema is not loaded, and then it has no bindings
 * @param bindings one for each column of the schema, in its order
 * @param sampled whether the table has an optimizer, which needs to see the rows
 * @param groups null unless the table has rules that look at several rows together
 */
public record Mapping(
        SourceSchema schema,
        int version,
        String target,
        List<Binding> bindings,
        boolean sampled,
        @Nullable GroupPlan groups,
        CleaningPlan cleaning) {
    public Mapping {
        bindings = List.copyOf(bindings);
        checkArgument(
                target.isEmpty() || bindings.size() == schema.columns().size(),
                "Every column of %s is bound",
                schema.table());
    }

    /** A mapping with no rules beyond its bindings. */
    public Mapping(SourceSchema schema, int version, String target, List<Binding> bindings, boolean sampled) {
        this(schema, version, target, bindings, sampled, null, CleaningPlan.NONE);
    }

    /** The mapping of a schema whose rows go nowhere. */
    public static Mapping unloaded(SourceSchema schema, int version) {
        return new Mapping(schema, version, "", List.of(), false);
    }

    public boolean loads() {
        return !target.isEmpty();
    }
}
