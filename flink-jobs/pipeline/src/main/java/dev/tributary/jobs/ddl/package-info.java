/** Reads a model's tables from DDL in PostgreSQL's dialect. */
@NullMarked
package dev.tributary.jobs.ddl;

import org.jspecify.annotations.NullMarked;
