/** What people have accepted and rejected: the decisions file, and how it becomes part of the pipeline. */
@NullMarked
package dev.tributary.jobs.decision;

import org.jspecify.annotations.NullMarked;
