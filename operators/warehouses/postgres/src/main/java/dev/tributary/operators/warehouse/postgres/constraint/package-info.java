/** Numbers the rows of the model's tables, and lets in only those that meet its constraints. */
@NullMarked
package dev.tributary.operators.warehouse.postgres.constraint;

import org.jspecify.annotations.NullMarked;
