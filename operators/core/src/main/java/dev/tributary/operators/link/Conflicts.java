package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What shows two rows to be of two entities, whatever the weights say. Such rows are never linked, keep their whole
 * entities apart, and are no match to the fit.
 */
final class Conflicts {
    private final List<LinkField> fields;
    private final List<Integer> replaced;
    private final boolean numbered;
    private final int given;
    private final int sex;
    private final int birth;
    private final int name;

    /** @param replaced as {@link Replacements} finds them */
    Conflicts(List<LinkField> fields, List<Integer> replaced) {
        this.fields = fields;
        this.replaced = replaced;
        numbered = FieldReader.position(fields, LinkRole.IDENTIFIER) >= 0;
        given = FieldReader.position(fields, LinkRole.GIVEN_NAME);
        sex = FieldReader.position(fields, LinkRole.SEX);
        birth = FieldReader.position(fields, LinkRole.BIRTH_DATE);
        name = FieldReader.position(fields, LinkRole.NAME);
    }

    /** Tells each pair of a fit whether it has one. */
    void mark(List<TrainingPair> pairs, SourcePriors priors) {
        for (TrainingPair pair : pairs) {
            PairPrior prior = priors.of(pair.sources);
            pair.conflicts = between(pair.a, pair.b, prior, prior.mask(pair.levels)) != null;
        }
    }

    /** The end of a sentence that names the conflict, or null if there is none. */
    @Nullable
    String between(Features a, Features b, PairPrior prior, Level[] levels) {
        return across(a, b, prior, levels, levels);
    }

    /**
     * The same for two rows of two entities. A difference is no conflict if other rows of theirs agree in that field.
     *
     * @param pooled each field at the best level that any two rows of the entities reach
     */
    @Nullable
    String across(Features a, Features b, PairPrior prior, Level[] levels, Level[] pooled) {
        if (isReadable(name, a, b)
                && pooled[name] != Level.EXACT
                && NameNumbers.conflict(text(a, name), text(b, name))) {
            return "the numbers in " + fields.get(name).name() + " differ";
        }
        for (int field = 0; field < levels.length; field++) {
            if (isIdentifier(role(field)) && levels[field] == Level.DIFFERENT && pooled[field] == Level.DIFFERENT) {
                String doubt = doubt(levels, replaced.contains(field));
                // An equal identifier outweighs another record number, since one entity can be registered twice.
                boolean outweighed =
                        role(field) == LinkRole.RECORD_NUMBER && anyEqual(fields, pooled, LinkRole.IDENTIFIER::equals);
                if (doubt != null && !outweighed) {
                    return "the values of " + fields.get(field).name() + " differ, and " + doubt;
                }
            }
        }
        String kin = kinship(a, b, prior, pooled);
        return kin == null || anyEqual(fields, pooled, LinkRole::isUnique)
                ? null
                : kin + ", and no identifier is equal";
    }

    /** What suggests a parent and a child, or twins. */
    private @Nullable String kinship(Features a, Features b, PairPrior prior, Level[] levels) {
        if (isReadable(birth, a, b)
                && levels[birth] == Level.DIFFERENT
                && (numbered || !prior.counted())
                && !replaced.contains(birth)
                && LinkDates.areGenerationApart(text(a, birth), text(b, birth))) {
            return "the birth dates are a generation apart";
        }
        if (given < 0 || levels[given] == Level.EXACT || levels[given] == Level.MISSING) {
            return null;
        }
        if (sex >= 0 && levels[sex] == Level.DIFFERENT && !replaced.contains(sex)) {
            return "the sex differs as well as the given name";
        }
        // Without identifiers, nothing but the weights can tell how often a given name is wrong.
        return numbered && levels[given] == Level.DIFFERENT && !replaced.contains(given)
                ? "the given names differ"
                : null;
    }

    static boolean isIdentifier(LinkRole role) {
        return role == LinkRole.IDENTIFIER || role == LinkRole.RECORD_NUMBER;
    }

    /** Whether a namesake is unlikely to have the same value. */
    static boolean isPrivate(LinkRole role) {
        return role.isUnique() || role == LinkRole.PHONE || role == LinkRole.STREET;
    }

    /**
     * What points to another entity beside an identifier.
     *
     * @param unreliable whether the table often has a wrong value for that identifier
     */
    private @Nullable String doubt(Level[] levels, boolean unreliable) {
        boolean confirmed = given < 0;
        for (int field = 0; field < levels.length; field++) {
            Level level = levels[field];
            boolean points =
                    switch (role(field)) {
                        case GIVEN_NAME -> level.compareTo(Level.VARIANT) > 0;
                        case BIRTH_DATE -> level.compareTo(Level.SLIP) > 0;
                        case SEX -> level == Level.DIFFERENT;
                        case NAME -> !unreliable && level.compareTo(Level.VARIANT) > 0;
                        default -> false;
                    };
            if (points && !(unreliable && replaced.contains(field))) {
                return fields.get(field).name() + (level == Level.MISSING ? " is missing" : " is not the same");
            }
            confirmed |= level.agrees() && (isPrivate(role(field)) || (unreliable && role(field) == LinkRole.PLACE));
        }
        return confirmed ? null : "no street, phone or email agrees";
    }

    static boolean anyEqual(List<LinkField> fields, Level[] levels, Predicate<LinkRole> wanted) {
        return IntStream.range(0, levels.length)
                .anyMatch(field -> levels[field] == Level.EXACT
                        && wanted.test(fields.get(field).role()));
    }

    private boolean isReadable(int field, Features a, Features b) {
        return field >= 0 && !fields.get(field).hashed() && a.value(field) != null && b.value(field) != null;
    }

    private static String text(Features row, int field) {
        return requireNonNull(row.value(field));
    }

    private LinkRole role(int field) {
        return fields.get(field).role();
    }
}
