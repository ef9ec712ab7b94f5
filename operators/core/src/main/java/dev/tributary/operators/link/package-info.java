/** Record linkage: which rows describe the same person or thing. docs/linking-model.md explains how it decides. */
@NullMarked
package dev.tributary.operators.link;

import org.jspecify.annotations.NullMarked;
