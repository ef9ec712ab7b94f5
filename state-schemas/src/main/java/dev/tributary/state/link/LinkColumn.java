package dev.tributary.state.link;

import dev.tributary.state.value.Kind;
import java.util.List;

/**
 * A column that may be compared.
 *
 * @param slot where a row holds its value
 * @param hashed its values are keyed hashes, so only equality counts
 * @param chosen the user listed it, so it is compared whatever it looks like
 * @param standIns the hashes that stand for no value, if it is hashed
 */
public record LinkColumn(
        String name, int slot, Kind kind, boolean hashed, boolean chosen, Use use, List<String> standIns) {
    /** What the pipeline says about the values. */
    public enum Use {
        PLAIN,
        /** Numbers that name something and measure nothing. They may be a source's own, or a phone number. */
        NUMBERING,
        /** The only column of {@code match-on}. */
        IDENTITY
    }

    public LinkColumn(String name, int slot, Kind kind, boolean hashed, boolean chosen) {
        this(name, slot, kind, hashed, chosen, Use.PLAIN, List.of());
    }
}
