package dev.tributary.state.rule;

/**
 * Two source tables, or two source columns, that a person has said must not be merged. Each is named as a pin names it.
 *
 * @param other the first source of the warehouse table or column for which {@code source} was proposed
 */
public record Separation(String source, String other) {}
