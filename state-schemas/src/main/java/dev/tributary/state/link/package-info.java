/** What record linkage reads, and the model that it fits. */
@NullMarked
package dev.tributary.state.link;

import org.jspecify.annotations.NullMarked;
