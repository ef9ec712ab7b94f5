package dev.tributary.jobs.plan;

import com.google.common.base.Strings;
import dev.tributary.jobs.decision.Subject;

/**
 * One thing that awaits a decision.
 *
 * @param id the same wherever and whenever it is proposed
 * @param title what accepting it does
 * @param reason why it is proposed, for a person who does not know the pipeline file
 * @param confidence from 0 to 1. Only a link's is a probability.
 * @param sure whether the evidence leaves no doubt, so that it can be accepted unseen
 */
public record Proposal(
        String id,
        Subject.Kind kind,
        String table,
        String title,
        String reason,
        double confidence,
        boolean sure,
        Subject subject) {

    /** The confidence of a finding that has no score of its own. */
    private static final double SURE = 0.9;

    private static final double GUESSED = 0.6;

    static Proposal of(Subject subject, String reason, boolean sure) {
        return of(subject, reason, sure ? SURE : GUESSED, sure);
    }

    static Proposal of(Subject subject, String reason, double confidence, boolean sure) {
        return new Proposal(
                subject.id(), subject.kind(), subject.table(), subject.title(), reason, confidence, sure, subject);
    }

    /** Its id, kind and title. */
    public String line() {
        return id + "  "
                + Strings.padEnd(kind.word(), Subject.Kind.REFERENCE.word().length(), ' ') + "  " + title
                + (sure || kind == Subject.Kind.LINK || kind == Subject.Kind.MASK || kind == Subject.Kind.NEW
                        ? ""
                        : " (a guess)");
    }
}
