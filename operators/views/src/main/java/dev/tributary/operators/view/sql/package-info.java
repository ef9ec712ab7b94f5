/** Turns a view's SQL into Flink's operators, and refuses what would not give one right answer. */
@NullMarked
package dev.tributary.operators.view.sql;

import org.jspecify.annotations.NullMarked;
