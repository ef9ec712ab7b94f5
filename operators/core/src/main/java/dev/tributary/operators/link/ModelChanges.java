package dev.tributary.operators.link;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.link.LinkSource;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says how a fresh model differs from the current one, if that matters. */
final class ModelChanges {
    /** From this growth on, blocks that were small may have become large. */
    private static final int GROWTH = 3;

    private ModelChanges() {}

    static Optional<String> structural(LinkModel current, LinkModel fresh) {
        Function<LinkModel, Set<String>> sources =
                model -> model.sources().stream().map(LinkSource::name).collect(toSet());
        Function<LinkModel, Set<String>> fields =
                model -> model.fields().stream().map(ModelChanges::describe).collect(toSet());
        Function<LinkModel, Set<LinkField.Reading>> readings = model -> model.fields().stream()
                .flatMap(field -> field.readings().stream())
                .collect(toSet());
        return added("It has learned from the rows of ", sources.apply(fresh), sources.apply(current))
                .or(() -> added("It now compares ", fields.apply(fresh), fields.apply(current)))
                .or(() -> added("It no longer compares ", fields.apply(current), fields.apply(fresh)))
                .or(() -> readings.apply(fresh).equals(readings.apply(current))
                        ? Optional.empty()
                        : Optional.of("It reads the compared values from other columns."))
                .or(() -> added("It has found stand-ins for no value in ", withNewStandIns(current, fresh), Set.of()))
                .or(() -> fresh.rows() >= GROWTH * Math.max(1, current.rows())
                                && !fresh.blocking().equals(current.blocking())
                        ? Optional.of(String.format(
                                Locale.ROOT,
                                "The table has grown from %,d to %,d rows, for which other blocks are better.",
                                current.rows(),
                                fresh.rows()))
                        : Optional.empty());
    }

    /** Grades a sample of pairs by both models, whose fields are the same but perhaps in another order. */
    static Optional<String> inGrades(LinkModel current, LinkModel fresh, Iterable<LinkRow> rows) {
        if (current.equals(fresh)) {
            return Optional.empty();
        }
        Linker before = new Linker(current);
        Linker after = new Linker(fresh);
        List<String> order = fresh.fields().stream().map(ModelChanges::describe).toList();
        List<Integer> positions = current.fields().stream()
                .map(field -> order.indexOf(describe(field)))
                .toList();
        BlockSample sample = new BlockSample(
                fresh.blocking(), fresh.fields(), Iterables.transform(rows, after::features), fresh.rows());
        List<Features> old = sample.rows.stream()
                .map(row -> before.restore(
                        row.id(), Lists.<Integer, @Nullable String>transform(positions, row.values()::get)))
                .toList();
        Multiset<Boolean> changed = HashMultiset.create();
        sample.forEachPair((first, second, weight) -> {
            boolean now =
                    after.judge(sample.rows.get(first), sample.rows.get(second)).links();
            boolean then = before.judge(old.get(first), old.get(second)).links()
                    && !Collections.disjoint(before.blocks(old.get(first)), before.blocks(old.get(second)));
            if (now || then) {
                changed.add(now != then);
            }
        });
        int count = changed.count(true);
        return count > 0 && count >= LinkParameters.FITTING.changedGrades() * changed.size()
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "Fitted on %,d rows, it decides otherwise on %,d of %,d sampled links.",
                        fresh.rows(),
                        count,
                        changed.size()))
                : Optional.empty();
    }

    private static Set<String> withNewStandIns(LinkModel current, LinkModel fresh) {
        return fresh.fields().stream()
                .filter(field -> current.fields().stream()
                        .noneMatch(old -> old.name().equals(field.name())
                                && old.standIns().containsAll(field.standIns())))
                .map(LinkField::name)
                .collect(toSet());
    }

    private static String describe(LinkField field) {
        return field.name() + " as " + (field.hashed() ? "hashed " : "")
                + field.role().label();
    }

    private static Optional<String> added(String opening, Set<String> now, Set<String> before) {
        Set<String> added = new TreeSet<>(Sets.difference(now, before));
        return added.isEmpty() ? Optional.empty() : Optional.of(opening + String.join(", ", added) + ".");
    }
}
