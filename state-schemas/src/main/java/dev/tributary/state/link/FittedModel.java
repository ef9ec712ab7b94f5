package dev.tributary.state.link;

import java.util.List;

/**
 * A model that has been adopted for a table.
 *
 * @param generation counts the table's models, from 1
 * @param offered the columns that it could choose from
 * @param change how it differs from the one before; empty for the first
 */
public record FittedModel(int generation, LinkModel model, List<LinkColumn> offered, String change) {}
