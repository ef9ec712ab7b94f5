package dev.tributary.jobs.draft;

import static dev.tributary.jobs.draft.FlinkSql.literal;

import com.google.common.collect.Sets;
import dev.tributary.state.value.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the subject of a feed's rows in another source, by an identifier that both have, such as a medical record number. */
final class ForeignIdentifiers {
    /** Fewer values in common may be chance. Numbers always may, so only values with a letter count. */
    private static final int FEWEST_IN_COMMON = 10;

    private ForeignIdentifiers() {}

    /**
     * A column whose values are found in another source.
     *
     * @param holder the table that has them, in {@code identifier}: the subjects' own, or one that refers to it
     * @param subjectKey the holder's column with the key of {@code subjects}
     */
    record Found(
            SampledColumn column,
            SampledTable holder,
            SampledColumn identifier,
            SampledTable subjects,
            SampledColumn subjectKey) {
        void addTo(Draft draft, List<SampledTable> inOrder) {
            String name = draft.free(String.join("_", subjects.noun().words()) + "_id", "found");
            List<String> only = new ArrayList<>(kindOfIdentifier());
            // The subjects of an earlier source are read through their own draft, which has left the voided ones out.
            if (!holder.equals(subjects) || inOrder.indexOf(holder) > inOrder.indexOf(draft.table())) {
                Flags.voiding(holder).ifPresent(voiding -> only.add(voiding.live()));
            }
            String alias =
                    draft.joinAgreeing(Draft.at(Draft.OWN, column), holder, identifier, List.of(subjectKey), only);
            draft.add(name, alias, subjectKey);
            draft.because("Finds " + column.name() + " in " + holder.id() + "." + identifier.name() + ". " + name
                    + " is the key of " + subjects.id() + ", or NULL unless just one row there fits.");
        }

        /** A table of identifiers has several types, and the same value of another type is another person's. */
        private List<String> kindOfIdentifier() {
            Set<String> wanted = column.distinct();
            List<String> conditions = new ArrayList<>();
            for (SampledColumn type : holder.columns()) {
                Set<@Nullable String> met = new HashSet<>();
                IntStream.range(0, type.values().size())
                        .filter(row -> wanted.contains(identifier.values().get(row)))
                        .forEach(row -> met.add(type.values().get(row)));
                String only = met.size() == 1 ? met.iterator().next() : null;
                if (only != null && !holder.equals(subjects) && isType(type)) {
                    conditions.add(FlinkSql.identifier(type.name()) + " = "
                            + (type.kind() == Kind.INTEGER ? new BigDecimal(only).toPlainString() : literal(only)));
                }
            }
            return conditions;
        }
    }

    private static boolean isType(SampledColumn column) {
        return (column.kind() == Kind.INTEGER || column.kind() == Kind.TEXT)
                && !Collections.disjoint(column.words(), Set.of("type", "system", "kind"));
    }

    /** Empty if the values fit the subjects of several tables, or if the feed has their very key. */
    static Optional<Found> find(SampledTable feed, Links links) {
        List<Found> found = new ArrayList<>();
        List<SampledColumn> identifiers = feed.columns().stream()
                .filter(column -> column.kind() == Kind.TEXT && column.isIdentifier())
                .toList();
        for (SampledTable subjects : links.tables()) {
            if (subjects.isSubject() && !subjects.id().source().equals(feed.id().source())) {
                for (SampledColumn column : identifiers) {
                    links.keyOf(subjects).ifPresent(key -> search(column, subjects, subjects, key, found));
                    links.to(subjects).stream()
                            .filter(link -> namesIdentifiers(link.table()))
                            .forEach(link -> search(column, link.table(), subjects, link.column(), found));
                }
            }
        }
        return found.stream().map(Found::subjects).distinct().count() == 1
                        && found.stream().noneMatch(each -> each.identifier().equals(each.subjectKey()))
                ? Optional.of(found.get(0))
                : Optional.empty();
    }

    private static boolean namesIdentifiers(SampledTable table) {
        return !Collections.disjoint(
                table.noun().words(), Set.of("identifier", "id", "identity", "alias", "mrn", "number"));
    }

    private static void search(
            SampledColumn column, SampledTable holder, SampledTable subjects, SampledColumn key, List<Found> found) {
        Set<String> values = column.distinct();
        for (SampledColumn candidate : holder.columns()) {
            if (candidate.kind() != Kind.TEXT || (holder.equals(subjects) && !candidate.isIdentifier())) {
                continue;
            }
            Set<String> common = Set.copyOf(Sets.intersection(values, candidate.distinct()));
            long telling = common.stream()
                    .filter(value -> value.chars().anyMatch(Character::isLetter))
                    .count();
            // Only an identifier has each value once. A postal code or a status would fit many people.
            long rows = candidate.present().stream().filter(common::contains).count();
            if (telling >= FEWEST_IN_COMMON
                    && common.size() >= Links.CONTAINED * rows
                    && (!holder.isWhole() || common.size() >= Links.CONTAINED * values.size())) {
                found.add(new Found(column, holder, candidate, subjects, key));
            }
        }
    }
}
