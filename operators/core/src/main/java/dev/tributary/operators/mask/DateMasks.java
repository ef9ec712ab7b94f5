package dev.tributary.operators.mask;

import dev.tributary.operators.profile.PublicValues;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The masks {@code year} and {@code shift}, on a date or timestamp in canonical notation. */
final class DateMasks {
    /** What stands for a value that is no date, as it may be one in another notation. A column of dates sends its row to quarantine. */
    static final String NO_DATE = "(withheld)";

    private static final int MOST_DAYS = 365;
    private static final int DATE_LENGTH = 10;
    private static final Pattern MOMENT = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)((?:[ T]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(Z|[-+]\\d\\d(?::\\d\\d){0,2})?)?)");
    private static final Pattern NO_MOMENT = Pattern.compile("\\s*|-?infinity|0000-00-00( 00:00:00(\\.0+)?(\\+00)?)?");

    private DateMasks() {}

    /** The first day of the value's year. A time with an offset counts in {@code zone}, if there is one. */
    static String year(String value, @Nullable ZoneId zone) {
        if (isStandIn(value)) {
            return value.substring(0, Math.min(value.length(), DATE_LENGTH));
        }
        return masked(value, (day, parts) -> {
            LocalDate local = zone == null || parts.group(3) == null
                    ? day
                    : OffsetDateTime.parse(value.replace(' ', 'T'))
                            .atZoneSameInstant(zone)
                            .toLocalDate();
            return local.withDayOfYear(1).toString();
        });
    }

    /** A stand-in for no date stays, since moving a known date would give the offset away. */
    static String shift(String value, int days) {
        return isStandIn(value)
                ? value
                : masked(value, (day, parts) -> day.plusDays(days) + Objects.requireNonNull(parts.group(2)));
    }

    /** Up to a year either way, and never none, from the hexadecimal digits of a keyed hash. */
    static int offset(String hash) {
        int days = (int) (Long.parseLong(hash.substring(0, 15), 16) % (2 * MOST_DAYS)) - MOST_DAYS;
        return days < 0 ? days : days + 1;
    }

    private static boolean isStandIn(String value) {
        return NO_MOMENT.matcher(value).matches()
                || PublicValues.NO_VALUE_DATE.matcher(value).matches();
    }

    private static String masked(String value, BiFunction<LocalDate, Matcher, String> mask) {
        Matcher parts = MOMENT.matcher(value);
        try {
            return parts.matches() ? mask.apply(LocalDate.parse(parts.group(1)), parts) : NO_DATE;
        } catch (DateTimeException e) {
            return NO_DATE;
        }
    }
}
