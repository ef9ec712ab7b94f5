package dev.tributary.operators.link;

import dev.tributary.state.row.RowPair;
import java.util.Comparator;
import java.util.Map;

/**
 * The evidence on two rows.
 *
 * @param score the probability that they are one entity
 * @param weight the sum of the shares
 * @param shares by column name, the bits that speak for the link, or against it if negative
 * @param why a few sentences that quote no value
 */
public record Link(RowPair pair, Grade grade, double score, double weight, Map<String, Double> shares, String why) {
    static final Comparator<Link> ORDER = Comparator.comparing(
                    (Link link) -> link.pair().first())
            .thenComparing(link -> link.pair().second());
}
