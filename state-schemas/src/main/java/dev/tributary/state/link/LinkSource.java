package dev.tributary.state.link;

/**
 * A source table that the model was fitted on.
 *
 * @param duplicates whether an entity often has several of its rows
 */
public record LinkSource(String name, long rows, boolean duplicates) {}
