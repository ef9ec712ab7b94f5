package dev.tributary.operators.source.jdbc;

import dev.tributary.operators.source.SourceType;

/** {@code type: jdbc}. */
public final class JdbcSourceType extends SourceType {
    public JdbcSourceType() {
        super("jdbc", JdbcSpec.KEYS, JdbcSpec::read);
    }
}
