/** Drafts the views that {@code plan} proposes, from the sources' samples and keys. Nothing here takes effect unasked. */
@NullMarked
package dev.tributary.jobs.draft;

import org.jspecify.annotations.NullMarked;
