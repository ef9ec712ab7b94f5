package dev.tributary.state.link;

import dev.tributary.state.value.Kind;

/**
 * A column that may be compared.
 *
 * @param slot where a row holds its value
 * @param hashed its values are keyed hashes, so only equality counts
 * @param chosen the user listed it, so it is compared whatever it looks like
 */
public record LinkColumn(String name, int slot, Kind kind, boolean hashed, boolean chosen) {}
