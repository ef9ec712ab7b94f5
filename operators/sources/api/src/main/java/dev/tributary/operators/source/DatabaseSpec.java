package dev.tributary.operators.source;

import java.util.List;

/** A source whose key {@code tables} selects from a database's tables. */
public interface DatabaseSpec extends SourceSpec {
    /** Patterns, as {@link TableSelection} reads them. */
    List<String> tables();

    default TableSelection selection() {
        return new TableSelection(name(), tables());
    }

    @Override
    default List<String> captures() {
        return selection().captures();
    }

    @Override
    default List<String> capturesInScope() {
        return captures();
    }
}
