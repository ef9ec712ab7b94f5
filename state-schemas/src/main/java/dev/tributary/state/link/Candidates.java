package dev.tributary.state.link;

import dev.tributary.state.row.RowId;
import java.util.List;

/** The rows that one row is alike enough to, or agrees with under {@code match-on}. */
public record Candidates(List<Candidate> all) {
    /** Another row, and how many blocks hold the two. */
    public record Candidate(RowId id, boolean exact, int blocks) {}
}
