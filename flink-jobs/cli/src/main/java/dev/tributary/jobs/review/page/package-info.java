/** The page on which a data steward reviews proposals: its server, and what that reads from the warehouse. */
@NullMarked
package dev.tributary.jobs.review.page;

import org.jspecify.annotations.NullMarked;
