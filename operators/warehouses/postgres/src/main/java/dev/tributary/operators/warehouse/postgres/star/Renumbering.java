package dev.tributary.operators.warehouse.postgres.star;

import java.util.Optional;

/**
 * The generated numbers that pass between the entities of one table in a transaction.
 *
 * @param passed a FROM item of each {@code number}, the {@code identity} that it stood for, and the {@code source} and
 *     {@code key} of the entity that now has it. Those are NULL for a number that is retired.
 * @param rows a FROM item of the stored rows that may show or lead to another number than before: their
 *     {@code table_name}, {@code source} and {@code key}
 */
public record Renumbering(String table, String passed, String rows) {
    /** Where the generated numbers are kept. */
    public interface Numbers {
        /** If a table has them, a query of the {@code identity} and {@code number} of {@code e.source} and {@code e.key}. */
        Optional<String> of(String table);
    }
}
