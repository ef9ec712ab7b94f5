package dev.tributary.state.link;

import java.util.Locale;

/** What a compared value is. It decides how the value is normalized and compared, and whether relatives share it. */
public enum LinkRole {
    GIVEN_NAME,
    MIDDLE_NAME,
    FAMILY_NAME,
    /** A family name that the person had before. */
    FORMER_NAME,
    /** Jr, Sr or a Roman numeral. */
    SUFFIX,
    SEX,
    BIRTH_DATE,
    /** A number that is the same in every source, such as a national id. */
    IDENTIFIER,
    /** A number that may be one source's own. It counts only between sources that are seen to share it. */
    RECORD_NUMBER,
    EMAIL,
    PHONE,
    STREET,
    /** A short part of an address, such as a town or a postal code. */
    PLACE,
    /** The name or title of something that is not a person. */
    NAME,
    TEXT,
    DATE,
    NUMBER,
    CATEGORY;

    public boolean isPersonName() {
        return this == GIVEN_NAME || this == MIDDLE_NAME || this == FAMILY_NAME || this == FORMER_NAME;
    }

    /** Whether it is compared word by word. */
    public boolean isText() {
        return this == STREET || this == NAME || this == TEXT;
    }

    public boolean isDate() {
        return this == BIRTH_DATE || this == DATE;
    }

    public boolean isAddress() {
        return this == STREET || this == PLACE;
    }

    /** Whether a value belongs to one entity, as a rule. */
    public boolean isUnique() {
        return this == IDENTIFIER || this == RECORD_NUMBER || this == EMAIL;
    }

    /** Whether another value suggests another entity, and not a change such as a move or a marriage. */
    public boolean isLasting() {
        return this == GIVEN_NAME || this == BIRTH_DATE || this == IDENTIFIER || this == NAME;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
