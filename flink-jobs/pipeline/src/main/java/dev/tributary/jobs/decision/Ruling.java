package dev.tributary.jobs.decision;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One person's decision. */
public record Ruling(
        Subject subject,
        boolean accepted,
        String by,
        Instant at,
        @Nullable String why) {

    static final String ACCEPTED = "accepted";
    static final String REJECTED = "rejected";

    public String id() {
        return subject.id();
    }

    /** {@code accepted} or {@code rejected}. */
    public String verdict() {
        return accepted ? ACCEPTED : REJECTED;
    }
}
