/** Holds new columns and tables back until they are accepted, and words the changes of a schema. */
@NullMarked
package dev.tributary.operators.hold;

import org.jspecify.annotations.NullMarked;
