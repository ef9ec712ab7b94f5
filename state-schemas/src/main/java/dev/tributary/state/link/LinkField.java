package dev.tributary.state.link;

import java.util.List;

/**
 * One compared value of a row.
 *
 * @param name that of its column. A part of a full name has its role after it, in brackets.
 * @param readings where sources hold it. The first that gives a value counts.
 * @param words how common each word is, if the value is compared word by word
 * @param standIns the hashes of the values that count as none, beside the usual placeholders
 */
public record LinkField(
        String name,
        LinkRole role,
        boolean hashed,
        List<Reading> readings,
        TermFrequencies words,
        List<Integer> standIns) {
    public LinkField(String name, LinkRole role, boolean hashed, List<Reading> readings, TermFrequencies words) {
        this(name, role, hashed, readings, words, List.of());
    }

    public LinkField withStandIns(List<Integer> hashes) {
        return new LinkField(name, role, hashed, readings, words, hashes);
    }

    /** One way to get the value from a row. */
    public record Reading(Form form, List<Integer> slots) {}

    public enum Form {
        /** One slot holds the value. */
        WHOLE,
        /** One slot holds a person's full name, of which the role tells the part. */
        FULL_NAME,
        /** One slot holds a given or family name, which may end in a suffix. */
        NAME_ENDING,
        /** Three slots hold the year, the month and the day. */
        SPLIT_DATE
    }
}
