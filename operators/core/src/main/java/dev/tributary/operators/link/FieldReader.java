package dev.tributary.operators.link;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.tributary.operators.ontology.Codes;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.link.LinkRow;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Gets the compared values from a row, and normalizes them. A placeholder such as 000-00-0000 is no value. */
final class FieldReader {
    /** Stands for a name such as "Unknown" or "John Doe", which unlike a blank says that the person was not known. */
    static final String UNNAMED = "?";

    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
    private static final CharMatcher ZERO = CharMatcher.is('0');
    private static final int PHONE_DIGITS = 9;
    private static final int LONGEST_WORD = 80;

    private final List<LinkField> fields;
    private final int given;
    private final int family;

    FieldReader(List<LinkField> fields) {
        this.fields = fields;
        given = position(fields, LinkRole.GIVEN_NAME);
        family = position(fields, LinkRole.FAMILY_NAME);
    }

    /** Of the first field with the role, or -1. */
    static int position(List<LinkField> fields, LinkRole role) {
        return Iterables.indexOf(fields, field -> field.role() == role);
    }

    Features read(LinkRow row) {
        @Nullable String[] values = new String[fields.size()];
        for (int i = 0; i < values.length; i++) {
            LinkField field = fields.get(i);
            for (int reading = 0;
                    values[i] == null && reading < field.readings().size();
                    reading++) {
                String value = read(field, field.readings().get(reading), row);
                if (!field.standIns().isEmpty() && field.standIns().contains(Folding.hash(value))) {
                    value = field.role().isPersonName() ? UNNAMED : "";
                }
                values[i] = Strings.emptyToNull(value);
            }
        }
        if (given >= 0 && family >= 0 && WordLists.PLACEHOLDER_FULL_NAMES.contains(values[given] + values[family])) {
            values[given] = UNNAMED;
            values[family] = UNNAMED;
        }
        return new Features(row.id(), Arrays.asList(values));
    }

    private static String read(LinkField field, LinkField.Reading reading, LinkRow row) {
        String text = Strings.nullToEmpty(row.value(reading.slots().get(0)));
        if (field.hashed()) {
            return text;
        }
        return switch (reading.form()) {
            case WHOLE -> text.isEmpty() ? "" : normalize(field.role(), text);
            case FULL_NAME -> text.isEmpty() ? "" : part(field.role(), PersonName.parse(text));
            case NAME_ENDING ->
                text.indexOf(' ') < 0 ? "" : PersonName.parsePart(text).suffix();
            case SPLIT_DATE -> splitDate(reading, row);
        };
    }

    static String splitDate(LinkField.Reading reading, LinkRow row) {
        List<Integer> slots = reading.slots();
        return LinkDates.of(
                digits(row.value(slots.get(0))), digits(row.value(slots.get(1))), digits(row.value(slots.get(2))));
    }

    private static String digits(@Nullable String number) {
        return number == null ? "" : DIGITS.retainFrom(plainNumber(number));
    }

    private static String part(LinkRole role, PersonName name) {
        return switch (role) {
            case GIVEN_NAME -> name(name.given());
            case FAMILY_NAME -> name(name.family());
            case MIDDLE_NAME -> name(name.middle());
            default -> name.suffix();
        };
    }

    /** The form in which a value is compared. It is empty if there is nothing to compare. */
    static String normalize(LinkRole role, String text) {
        if (text.equalsIgnoreCase("n/a") || text.equals("NA") || text.equals("NaN")) {
            return "";
        }
        String value =
                switch (role) {
                    case GIVEN_NAME ->
                        withoutTitle(name(PersonName.parsePart(text).family()));
                    case MIDDLE_NAME, FAMILY_NAME, FORMER_NAME ->
                        name(PersonName.parsePart(text).family());
                    case SUFFIX -> PersonName.generation(Folding.letters(text));
                    case SEX -> sex(Folding.letters(text));
                    case BIRTH_DATE, DATE -> LinkDates.normalize(text);
                    case IDENTIFIER, RECORD_NUMBER -> identifier(Folding.letters(plainNumber(text)));
                    case PHONE -> phone(DIGITS.retainFrom(plainNumber(text)));
                    case EMAIL -> email(text.strip().toLowerCase(Locale.ROOT));
                    case STREET, NAME, TEXT -> words(role, text);
                    case NUMBER -> plainNumber(text.strip());
                    case PLACE, CATEGORY -> withoutLeadingZeros(Folding.letters(plainNumber(text)));
                };
        if (WordLists.PLACEHOLDERS.contains(role.isText() ? value.replace(" ", "") : value)) {
            return "";
        }
        return role.isText() || value.length() <= LONGEST_WORD ? value : value.substring(0, LONGEST_WORD);
    }

    private static String name(String letters) {
        return WordLists.PLACEHOLDERS.contains(letters) || WordLists.PLACEHOLDER_NAMES.contains(letters)
                ? UNNAMED
                : letters;
    }

    private static String withoutTitle(String given) {
        return WordLists.TITLES.contains(given) ? "" : given;
    }

    private static String sex(String letters) {
        return switch (letters) {
            case "m", "male", "м", "муж", "男" -> "m";
            case "f", "female", "w", "ж", "жен", "女" -> "f";
            case "u", "" -> "";
            default ->
                Codes.meaning(Codes.SEX, letters)
                        .map(sex -> sex.substring(0, 1))
                        .orElse(letters);
        };
    }

    private static String identifier(String letters) {
        boolean filler = letters.isEmpty()
                || (letters.length() > 4
                        && (CharMatcher.is(letters.charAt(0)).matchesAllOf(letters)
                                || "1234567890".startsWith(letters)));
        return filler ? "" : ZERO.trimLeadingFrom(letters);
    }

    /** The last digits, which do not depend on how the country is written. */
    private static String phone(String digits) {
        return identifier(digits).isEmpty() ? "" : digits.substring(Math.max(0, digits.length() - PHONE_DIGITS));
    }

    private static String email(String address) {
        int at = address.indexOf('@');
        return at > 0 && WordLists.PLACEHOLDERS.contains(address.substring(0, at)) ? "" : address;
    }

    private static String words(LinkRole role, String text) {
        String plain = text.indexOf('&') < 0 ? text : StringEscapeUtils.unescapeHtml4(text);
        String spaced = role == LinkRole.NAME ? NameNumbers.spaced(plain) : Folding.spaced(plain);
        int most = LinkParameters.LIKENESS.words();
        if (spaced.length() <= 2 * most) {
            return spaced;
        }
        String first = String.join(" ", Iterables.limit(Folding.words(spaced), most));
        return first.substring(0, Math.min(first.length(), 10 * most));
    }

    /** Drops the zeros that a decimal type adds: 1990.0 is 1990. */
    private static String plainNumber(String text) {
        int point = text.indexOf('.');
        return point > 0 && text.endsWith("0") && DIGITS.countIn(text) == text.length() - 1
                ? CharMatcher.is('.').trimTrailingFrom(ZERO.trimTrailingFrom(text))
                : text;
    }

    private static String withoutLeadingZeros(String letters) {
        return ZERO.matchesAllOf(letters) && letters.length() == 1 ? letters : ZERO.trimLeadingFrom(letters);
    }
}
