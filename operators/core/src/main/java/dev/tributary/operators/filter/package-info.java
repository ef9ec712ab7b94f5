/** A source's {@code where}: the test of its rows, and the SQL that spares a scan the rows that would fail it. */
@NullMarked
package dev.tributary.operators.filter;

import org.jspecify.annotations.NullMarked;
