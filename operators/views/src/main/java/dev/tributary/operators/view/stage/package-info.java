/** Runs views between the row store of the sources' tables and that of their own rows. */
@NullMarked
package dev.tributary.operators.view.stage;

import org.jspecify.annotations.NullMarked;
