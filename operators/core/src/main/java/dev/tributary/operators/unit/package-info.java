/** Converts values whose unit differs from row to row. */
@NullMarked
package dev.tributary.operators.unit;

import org.jspecify.annotations.NullMarked;
