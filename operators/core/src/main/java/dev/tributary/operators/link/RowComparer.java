package dev.tributary.operators.link;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import java.util.List;

/** Finds each field's level of agreement for two rows. It is symmetric, and needs nothing that is learned. */
final class RowComparer {
    private final List<LinkField> fields;
    private final int given;
    private final int family;
    private final int former;

    RowComparer(List<LinkField> fields) {
        this.fields = fields;
        given = FieldReader.position(fields, LinkRole.GIVEN_NAME);
        family = FieldReader.position(fields, LinkRole.FAMILY_NAME);
        former = FieldReader.position(fields, LinkRole.FORMER_NAME);
    }

    Level[] compare(Features a, Features b) {
        Level[] levels = new Level[fields.size()];
        for (int field = 0; field < levels.length; field++) {
            levels[field] = compare(a, field, b, field);
        }
        if (given >= 0 && family >= 0 && !levels[given].agrees() && !levels[family].agrees()) {
            trySwapped(a, b, levels);
        }
        if (family >= 0
                && former >= 0
                && levels[family].differs()
                && (compare(a, family, b, former) == Level.EXACT || compare(a, former, b, family) == Level.EXACT)) {
            levels[family] = Level.VARIANT;
        }
        return levels;
    }

    /** Tries each row's given name as the other's family name. */
    private void trySwapped(Features a, Features b, Level[] levels) {
        Level one = compare(a, given, b, family);
        Level other = compare(a, family, b, given);
        Level better = one.better(other);
        Level worse = one.worse(other);
        if (better.compareTo(Level.SLIP) <= 0 || worse.agrees()) {
            // Which of the two is the given name is not known, so a difference is taken to be in that one.
            levels[family] = better.worse(Level.VARIANT);
            levels[given] = worse.worse(Level.VARIANT);
        }
    }

    private Level compare(Features a, int fieldOfA, Features b, int fieldOfB) {
        String x = a.value(fieldOfA);
        String y = b.value(fieldOfB);
        if (x == null || y == null) {
            return Level.MISSING;
        }
        if (x.equals(y)) {
            return Level.EXACT;
        }
        LinkField field = fields.get(fieldOfA);
        if (field.hashed() || fields.get(fieldOfB).hashed()) {
            return Level.DIFFERENT;
        }
        return switch (field.role()) {
            case GIVEN_NAME, MIDDLE_NAME, FAMILY_NAME, FORMER_NAME -> Spellings.name(x, y);
            case SUFFIX, SEX -> Level.DIFFERENT;
            case BIRTH_DATE, DATE -> LinkDates.compare(x, y);
            case IDENTIFIER, RECORD_NUMBER, PHONE -> Spellings.code(x, y);
            case EMAIL -> Spellings.email(x, y);
            case NUMBER -> Spellings.number(x, y);
            case PLACE, CATEGORY ->
                Folding.hasDigit(x) && Folding.hasDigit(y) ? Spellings.code(x, y) : Spellings.word(x, y);
            case STREET, NAME, TEXT -> {
                WeightedWords first = a.words(fieldOfA, field.words());
                WeightedWords second = b.words(fieldOfB, field.words());
                yield x.compareTo(y) < 0 ? first.compare(second) : second.compare(first);
            }
        };
    }
}
