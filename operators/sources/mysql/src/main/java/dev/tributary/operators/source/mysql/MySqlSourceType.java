package dev.tributary.operators.source.mysql;

import dev.tributary.operators.source.SourceType;

/** {@code type: mysql}. */
public final class MySqlSourceType extends SourceType {
    public MySqlSourceType() {
        super("mysql", MySqlSpec.KEYS, MySqlSpec::read);
    }
}
