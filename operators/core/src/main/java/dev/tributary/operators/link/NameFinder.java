package dev.tributary.operators.link;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tributary.state.link.LinkRole;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the columns that hold people's names where no header says so, in any language. */
final class NameFinder {
    private static final LinkParameters.Roles ROLES = LinkParameters.ROLES;
    private static final int MANY_VALUES = 12;
    private static final int LONGEST_SYLLABIC_NAME = 5;

    private final @Nullable SampledColumn sex;
    private final boolean people;

    /** @param people whether other columns suggest that the rows are people */
    NameFinder(@Nullable SampledColumn sex, boolean people) {
        this.sex = sex;
        this.people = people;
    }

    /** Whether a column of several words holds people's names. */
    boolean isFullName(SampledColumn column) {
        if (column.column().hashed() || !isWritten(column)) {
            return false;
        }
        if (column.mostly(Folding::isSyllabic)) {
            double length = column.mean(String::length);
            return people
                    && length > 2.2
                    && length <= LONGEST_SYLLABIC_NAME + 1
                    && column.distinctShare() >= ROLES.distinct();
        }
        double words = column.words();
        if (words < ROLES.textWords() || words > ROLES.nameWords()) {
            return false;
        }
        return (people && column.named() == LinkRole.NAME)
                || column.share(value -> isKnown(PersonName.parse(value))) >= ROLES.knownNames() * (people ? 1 : 2)
                || tellsSex(column, value -> PersonName.parse(value).given()) >= ROLES.tellsSex();
    }

    /** Of columns without a role: that with known given names, that which tells the sex, or the one of two that repeats. */
    Optional<SampledColumn> given(List<SampledColumn> open) {
        List<SampledColumn> words = open.stream().filter(NameFinder::isOneWord).toList();
        return best(
                        words,
                        column -> column.share(value -> WordLists.isGivenName(Folding.letters(value))),
                        ROLES.knownNames())
                .or(() -> best(words, column -> tellsSex(column, Folding::letters), ROLES.tellsSex()))
                .or(() -> people && words.size() >= 2
                        ? words.stream().limit(2).min(Comparator.comparingDouble(NameFinder::variety))
                        : Optional.empty());
    }

    /** The column of single words that has many values and stands near the given name. */
    Optional<SampledColumn> family(List<SampledColumn> open, SampledColumn given) {
        return open.stream()
                .filter(column -> isOneWord(column) && !Collections.disjoint(column.sources(), given.sources()))
                .filter(column ->
                        column.share(value -> WordLists.isGivenName(Folding.letters(value))) < 2 * ROLES.knownNames())
                .max(Comparator.comparingDouble(column ->
                        StrictMath.log((double) column.distinct()) - Math.abs(column.slot() - given.slot() - 0.1) / 2));
    }

    /** Given names are fewer than family names, except where names are written in syllables. */
    private static double variety(SampledColumn column) {
        return column.mostly(Folding::isSyllabic) ? -column.distinctShare() : column.distinctShare();
    }

    private static Optional<SampledColumn> best(
            List<SampledColumn> columns, ToDoubleFunction<SampledColumn> score, double least) {
        // A middle name scores as a given name does, but fewer rows have one.
        return columns.stream()
                .filter(column -> score.applyAsDouble(column) >= least)
                .max(Comparator.comparingDouble(
                        column -> score.applyAsDouble(column) * column.held().count()));
    }

    /** How much more often than by chance two rows with one value have one sex. Rows of one person are left out. */
    private double tellsSex(SampledColumn column, UnaryOperator<String> name) {
        if (sex == null) {
            return 0;
        }
        Map<String, Multiset<String>> sexes = new HashMap<>();
        for (int row = 0; row < column.values().size(); row++) {
            if (!column.values().get(row).isEmpty() && !sex.values().get(row).isEmpty()) {
                sexes.computeIfAbsent(name.apply(column.values().get(row)), any -> HashMultiset.create())
                        .add(FieldReader.normalize(LinkRole.SEX, sex.values().get(row)));
            }
        }
        Multiset<String> all = HashMultiset.create();
        sexes.values().forEach(all::addAll);
        long pairs =
                sexes.values().stream().mapToLong(rows -> pairs(rows.size())).sum();
        long alike = sexes.values().stream().mapToLong(NameFinder::alikePairs).sum();
        // A person's own rows have one sex under any column, so only values that recur far more often tell.
        return pairs < 2L * all.size() || all.isEmpty()
                ? 0
                : (double) alike / pairs - (double) alikePairs(all) / pairs(all.size());
    }

    private static long alikePairs(Multiset<String> values) {
        return values.entrySet().stream()
                .mapToLong(value -> pairs(value.getCount()))
                .sum();
    }

    private static long pairs(long rows) {
        return rows * (rows - 1) / 2;
    }

    private static boolean isKnown(PersonName name) {
        return WordLists.isGivenName(name.given()) || WordLists.isGivenName(name.family());
    }

    private static boolean isOneWord(SampledColumn column) {
        boolean syllabic = column.mostly(Folding::isSyllabic);
        return !column.column().hashed()
                && isWritten(column)
                && (syllabic || (column.words() < ROLES.textWords() && column.mean(String::length) > 3));
    }

    /** Whether the values are many, and made of letters. */
    private static boolean isWritten(SampledColumn column) {
        return column.distinct() >= Math.min(MANY_VALUES, column.examined().count() / 3)
                && column.mostly(value -> Character.isLetter(value.codePointAt(0)) && value.indexOf('@') < 0);
    }
}
