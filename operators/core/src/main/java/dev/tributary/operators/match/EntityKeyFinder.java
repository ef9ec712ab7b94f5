package dev.tributary.operators.match;

import dev.tributary.operators.tuning.DuplicateThresholds;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.state.mapping.Concept.Trait;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Where FCOM shows that a table's sources hold the same records, finds the column that identifies them. */
final class EntityKeyFinder {
    private static final DuplicateThresholds DUPLICATES = MatchParameters.DEFAULT.duplicates();

    private EntityKeyFinder() {}

    /** A column in which two tables have this share of their values in common. */
    private record Shared(MergedColumn slot, ProfiledColumn first, ProfiledColumn second, double overlap) {
        boolean unique() {
            return Stream.of(first, second)
                    .allMatch(column -> column.values().distinct()
                                    == column.values().present()
                            && column.values().present()
                                    >= DUPLICATES.most() * column.profile().rows());
        }

        /** Any two tables number their rows alike, so only a person's own identifier or a long one speaks for itself. */
        boolean serial() {
            return first.values().length() < DUPLICATES.longKey() && !first.has(Trait.PERSONAL);
        }

        /** Whether it is free text that both tables share. Unrelated records would not have such values in common. */
        boolean telling() {
            return first.kind() == Kind.TEXT
                    && !first.identifier()
                    && overlap >= DUPLICATES.most()
                    && 2 * first.values().distinct() >= first.profile().rows();
        }

        /**
         * Whether some values are spelled exactly alike. The overlap ignores case and padding, but {@code match-on}
         * does not.
         */
        boolean spelledAlike() {
            return first.kind() != Kind.TEXT || first.values().sharesASpelling(second.values());
        }
    }

    static Optional<Suggestion> key(DataNode node, List<PlacedSchema> entries) {
        if (node.target().grouping().consolidation() != null) {
            return Optional.empty();
        }
        return entries.stream()
                .skip(1)
                .filter(entry -> entry.scores() != null && entry.scores().fcom() >= DUPLICATES.leastFcom())
                .flatMap(entry -> key(node, entry).stream())
                .findFirst();
    }

    private static Optional<Suggestion> key(DataNode node, PlacedSchema entry) {
        List<Shared> shared = new ArrayList<>();
        for (ProfiledColumn column : entry.columns()) {
            MergedColumn slot =
                    node.slots().get(entry.seats().get(column.index()).slot());
            ProfiledColumn first = slot.members().get(0);
            if (!first.table().equals(column.table())
                    && Math.min(first.values().distinct(), column.values().distinct()) >= DUPLICATES.fewestValues()) {
                shared.add(new Shared(slot, first, column, first.values().overlap(column.values())));
            }
        }
        boolean borneOut = shared.stream().anyMatch(Shared::telling);
        return shared.stream()
                .filter(each -> each.overlap() >= DUPLICATES.leastKeyOverlap() && each.unique() && each.spelledAlike())
                .filter(each -> each.first().rowKey()
                        || each.first().has(Trait.IDENTIFIER)
                        || each.first().means("email"))
                .filter(each -> borneOut || !each.serial())
                .min(Comparator.comparing(Shared::serial).thenComparingDouble(each -> -each.overlap()))
                .map(best -> new Suggestion(
                        Suggestion.Kind.MATCH_ON,
                        node.name(),
                        best.slot().name(),
                        "",
                        null,
                        String.format(
                                Locale.ROOT,
                                "%s and %s hold %s same records: they share %.0f%% of the values of %s",
                                best.first().table(),
                                best.second().table(),
                                best.overlap() >= DUPLICATES.most() ? "the" : "some of the",
                                100 * best.overlap(),
                                best.slot().name())));
    }
}
