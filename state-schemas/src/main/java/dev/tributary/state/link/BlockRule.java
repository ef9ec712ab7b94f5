package dev.tributary.state.link;

import java.util.List;

/** Rows that are equal in all of these terms share a block, and are compared. */
public record BlockRule(List<Term> terms) {
    /**
     * A piece of a field's value.
     *
     * @param field its position in the model
     * @param rank for a {@link Piece#WORD}, how many of the value's words are rarer
     */
    public record Term(int field, Piece piece, int rank) {}

    public enum Piece {
        WHOLE,
        START,
        YEAR,
        DAY_AND_MONTH,
        WORD
    }
}
