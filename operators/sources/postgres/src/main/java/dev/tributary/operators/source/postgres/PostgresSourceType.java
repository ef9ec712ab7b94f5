package dev.tributary.operators.source.postgres;

import dev.tributary.operators.source.SourceType;

/** {@code type: postgres}. */
public final class PostgresSourceType extends SourceType {
    public PostgresSourceType() {
        super("postgres", PostgresSpec.KEYS, PostgresSpec::read);
    }
}
