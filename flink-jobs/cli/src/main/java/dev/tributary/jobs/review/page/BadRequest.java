package dev.tributary.jobs.review.page;

/** A call that the page would never make. */
final class BadRequest extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadRequest(String message) {
        super(message);
    }
}
