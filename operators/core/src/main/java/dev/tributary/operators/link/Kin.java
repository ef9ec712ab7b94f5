package dev.tributary.operators.link;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import java.util.List;

/** The ways in which two entities can agree far more than strangers do. A match must be likelier than all of them. */
@SuppressWarnings("EnumOrdinal") // The stored model lists a count for each kind, in this order.
enum Kin {
    /** People who live together, or things from one maker or place. */
    RELATIVE("relatives"),
    /** Relatives with one birth date. */
    TWIN("twins"),
    /** Relatives with one name, such as a father and a son. */
    NAMESAKE("a parent and a child of the same name");

    static final List<Kin> ALL = List.of(values());

    final String label;

    Kin(String label) {
        this.label = label;
    }

    int index() {
        return ordinal();
    }

    /** Whether the fields can tell this kind from a match. */
    boolean showsIn(List<LinkField> fields) {
        boolean given = FieldReader.position(fields, LinkRole.GIVEN_NAME) >= 0;
        boolean born = FieldReader.position(fields, LinkRole.BIRTH_DATE) >= 0;
        boolean thing = fields.size() > 1 && FieldReader.position(fields, LinkRole.NAME) >= 0;
        return this == RELATIVE ? given || born || thing : given && born;
    }

    /** How often this kind has a value in common, given how often relatives do. */
    double shares(LinkRole role, double ofRelatives) {
        return switch (role) {
            case BIRTH_DATE -> this == TWIN ? 1 : 0;
            case GIVEN_NAME -> this == NAMESAKE ? 1 : 0;
            case SEX -> this == NAMESAKE ? 1 : this == TWIN ? LinkParameters.KINSHIP.sameSex() : 0;
            case MIDDLE_NAME -> this == NAMESAKE ? LinkParameters.KINSHIP.sameMiddleName() : 0;
            default -> ofRelatives;
        };
    }
}
