package dev.tributary.state.link;

/**
 * How far a table's entities have followed its rows.
 *
 * @param head the number of the first {@link StaleRows} that is left
 * @param tail the number that the next will get
 * @param announced the generation of the last model that the warehouse has been told of
 */
public record ResolveProgress(long head, long tail, int announced) {
    public static final ResolveProgress NONE = new ResolveProgress(0, 0, 0);
}
