package dev.tributary.operators.source.feed;

/** The feed of a source that has no log. */
public interface NoLogFeed extends Feed<NoLog> {
    @Override
    default NoLog beginning() {
        return new NoLog();
    }
}
