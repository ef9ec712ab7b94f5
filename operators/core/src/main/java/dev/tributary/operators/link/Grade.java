package dev.tributary.operators.link;

/** How sure a link is. Rows that are apart have no link. */
public enum Grade {
    LINKED,
    /** It joins nothing, and awaits review. */
    POSSIBLE
}
