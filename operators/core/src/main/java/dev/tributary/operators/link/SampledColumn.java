package dev.tributary.operators.link;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.link.LinkRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column with its sampled values. It may stand for columns of several sources that hold the same thing.
 *
 * @param readings where the sources hold it
 * @param values one for each row of the sample, and empty where the row has none
 * @param sources those that have a value
 * @param named the role that its header tells
 */
record SampledColumn(
        LinkColumn column,
        List<LinkField.Reading> readings,
        List<String> values,
        Set<String> sources,
        @Nullable LinkRole named) {

    /** How many values are read to learn a column's form. */
    private static final int EXAMINED = 2000;

    static SampledColumn of(
            LinkColumn column,
            LinkField.Reading reading,
            List<LinkRow> rows,
            Function<LinkRow, @Nullable String> value,
            @Nullable LinkRole named) {
        List<String> values = new ArrayList<>();
        Set<String> sources = new TreeSet<>();
        for (LinkRow row : rows) {
            String text = Strings.nullToEmpty(value.apply(row)).strip();
            values.add(text);
            if (!text.isEmpty()) {
                sources.add(row.id().source());
            }
        }
        return new SampledColumn(column, List.of(reading), values, sources, named);
    }

    /** This column, with the other's values in the rows where it has none. */
    SampledColumn with(SampledColumn other) {
        return new SampledColumn(
                column,
                Stream.concat(readings.stream(), other.readings.stream()).toList(),
                IntStream.range(0, values.size())
                        .mapToObj(row -> values.get(row).isEmpty() ? other.values.get(row) : values.get(row))
                        .toList(),
                new TreeSet<>(Sets.union(sources, other.sources)),
                named != null ? named : other.named);
    }

    Stream<String> held() {
        return values.stream().filter(value -> !value.isEmpty());
    }

    Stream<String> examined() {
        return held().limit(EXAMINED);
    }

    double mean(ToDoubleFunction<String> measure) {
        return examined().mapToDouble(measure).average().orElse(0);
    }

    double share(Predicate<String> test) {
        return mean(value -> test.test(value) ? 1 : 0);
    }

    boolean mostly(Predicate<String> test) {
        return share(test) >= LinkParameters.ROLES.most();
    }

    long distinct() {
        return examined().distinct().count();
    }

    double distinctShare() {
        return (double) distinct() / Math.max(1, examined().count());
    }

    double words() {
        return mean(value -> WeightedWords.split(Folding.spaced(value)).size());
    }

    int slot() {
        return column.slot();
    }
}
