package dev.tributary.operators.source.jdbc;

import com.google.common.base.Strings;
import dev.tributary.operators.settings.Glob;
import dev.tributary.operators.source.CatalogName;
import dev.tributary.state.change.TableId;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view in a database's catalog.
 *
 * @param local whether it is in the default schema, so that its name alone stands for it
 */
record Relation(@Nullable String catalog, @Nullable String schema, String name, boolean view, boolean local) {
    /** Its schema; in a database without schemas its catalog; else nothing. */
    @Nullable
    String namespace() {
        return schema != null ? schema : catalog;
    }

    CatalogName inCatalog() {
        return new CatalogName(Strings.nullToEmpty(namespace()), name, local);
    }

    /** Whether an entry of {@code key} is for it. One without a dot is about the default schema, or about a fleet's table. */
    boolean matches(Glob pattern, JdbcSpec spec) {
        TableId id = id(spec);
        if (id.isMember() && pattern.matches(id.whole().name())) {
            return true;
        }
        if (!pattern.text().contains(".") || namespace() == null) {
            return local && pattern.matches(name);
        }
        return pattern.matches(namespace() + "." + name);
    }

    TableId id(JdbcSpec spec) {
        return spec.selection().id(inCatalog());
    }
}
