/** Lists what awaits a person's decision, and records and applies the decisions. */
@NullMarked
package dev.tributary.jobs.review;

import org.jspecify.annotations.NullMarked;
