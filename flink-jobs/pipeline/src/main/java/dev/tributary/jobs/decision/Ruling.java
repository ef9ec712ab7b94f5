package dev.tributary.jobs.decision;

import dev.tributary.state.rule.RowDecision;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One person's decision.
 *
 * @param sides null unless it is on rows, and a command has recorded what those were like
 */
public record Ruling(
        Subject subject,
        boolean accepted,
        String by,
        Instant at,
        @Nullable String why,
        @Nullable RowDecision sides) {

    static final String ACCEPTED = "accepted";
    static final String REJECTED = "rejected";

    public String id() {
        return subject.id();
    }

    public Ruling withSides(RowDecision seen) {
        return new Ruling(subject, accepted, by, at, why, seen);
    }

    /** The sides of a decision on rows, or its two rows if none are recorded. */
    public RowDecision rows() {
        return sides != null ? sides : RowDecision.of(((RowLink) subject).rows());
    }

    /** {@code accepted} or {@code rejected}. */
    public String verdict() {
        return accepted ? ACCEPTED : REJECTED;
    }
}
