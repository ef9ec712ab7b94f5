package dev.tributary.jobs.plan;

import dev.tributary.jobs.decision.NewColumns;
import dev.tributary.operators.hold.HeldColumns;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.rule.Rules;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes to read what {@code new-columns: hold} holds. None is ever sure, since nobody has seen its values. */
final class HeldProposals {
    private static final String UNREAD =
            "Its source has \"new-columns: hold\", so none of its values has been kept or sampled";

    private HeldProposals() {}

    static List<Proposal> of(Rules rules, Catalog catalog) {
        return HeldColumns.in(catalog).stream()
                .filter(held -> rules.holds().containsKey(held.table().source()))
                .flatMap(held -> of(
                        held,
                        rules.holds()
                                .getOrDefault(held.table().source(), Map.of())
                                .get(held.table().name()),
                        catalog))
                .toList();
    }

    /** @param accepted the table's accepted columns, which the job may have yet to read; null if it has none */
    private static Stream<Proposal> of(HeldColumns held, @Nullable List<String> accepted, Catalog catalog) {
        String source = held.table().toString();
        String table = catalog.mappingsOf(held.table()).stream()
                .map(Mapping::target)
                .findFirst()
                .orElse(held.table().name());
        if (held.whole() && accepted == null) {
            return Stream.of(Proposal.of(
                    new NewColumns(table, source, true, held.columns()),
                    UNREAD + ". It has " + String.join(", ", held.columns()),
                    false));
        }
        return held.columns().stream()
                .filter(column -> accepted == null || !accepted.contains(column))
                .map(column -> Proposal.of(new NewColumns(table, source, false, List.of(column)), UNREAD, false));
    }
}
