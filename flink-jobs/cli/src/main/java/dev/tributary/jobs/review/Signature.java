package dev.tributary.jobs.review;

import org.jspecify.annotations.Nullable;

/** Who decides, and why. */
public record Signature(String by, @Nullable String why) {

    /** That of the operating system's user. */
    public static Signature ofUser(@Nullable String why) {
        return new Signature(System.getProperty("user.name"), why);
    }
}
