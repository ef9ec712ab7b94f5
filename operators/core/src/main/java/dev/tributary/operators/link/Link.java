package dev.tributary.operators.link;

import dev.tributary.state.row.RowPair;
import java.util.Map;

/**
 * The evidence on two rows.
 *
 * @param score the probability that they are one entity
 * @param weight the sum of the shares
 * @param shares by column name, the bits that speak for the link, or against it if negative
 * @param why a sentence that quotes no value
 */
public record Link(RowPair pair, Grade grade, double score, double weight, Map<String, Double> shares, String why) {}
