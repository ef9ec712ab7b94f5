package dev.tributary.state.link;

import dev.tributary.state.row.Member;

/**
 * A row of a linked table, as the stage that fits the model keeps it.
 *
 * @param generation that of the model whose blocks hold it; 0 if it is in none yet
 */
public record BlockedRow(Member member, int generation) {}
