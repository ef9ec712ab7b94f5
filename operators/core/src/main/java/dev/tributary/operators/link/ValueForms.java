package dev.tributary.operators.link;

import com.google.common.primitives.Longs;
import dev.tributary.state.link.LinkRole;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a column's role from the form of its values, for the roles that have one. */
final class ValueForms {
    private static final LinkParameters.Roles ROLES = LinkParameters.ROLES;
    private static final Pattern EMAIL = Pattern.compile("[^@\\s]+@[^@\\s]+");
    private static final Pattern SOCIAL_SECURITY = Pattern.compile("\\d{3}-\\d{2}-\\d{4}");
    private static final Pattern PHONE = Pattern.compile("(?=.*\\d[ ()./-]+\\d|\\+)[+(]?[\\d ()./-]{9,20}");
    private static final Pattern DATE =
            Pattern.compile("\\d{8}|\\d{1,4}[^\\d]{1,11}\\d{1,4}([^\\d]{1,2}\\d{1,4})?([ T].*|\\D)?");
    private static final Pattern TIME_OF_DAY = Pattern.compile(".*[ T](?!00:00:00)\\d\\d:\\d\\d.*");
    private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d*[1-9]\\d*");
    private static final Pattern STREET =
            Pattern.compile("\\d+\\p{L}?,? .*\\p{L}{2}.*|\\D*\\p{L}{3}\\D* \\d{1,4}\\p{L}?");
    private static final int SHORTEST_NUMBER = 6;

    private ValueForms() {}

    /** The role of a column whose header tells none. It is never that of a name or a birth date. */
    static LinkRole role(SampledColumn column) {
        if (column.column().hashed()) {
            return column.distinctShare() >= ROLES.distinct() ? LinkRole.RECORD_NUMBER : LinkRole.CATEGORY;
        }
        if (areDates(column)) {
            return LinkRole.DATE;
        }
        if (column.mostly(EMAIL.asMatchPredicate())) {
            return LinkRole.EMAIL;
        }
        if (column.mostly(SOCIAL_SECURITY.asMatchPredicate())) {
            return LinkRole.IDENTIFIER;
        }
        if (column.share(FRACTION.asMatchPredicate()) > 1 - ROLES.most()
                && column.column().kind().isNumeric()) {
            return LinkRole.NUMBER;
        }
        if (column.mostly(PHONE.asMatchPredicate())) {
            return LinkRole.PHONE;
        }
        if (areSexes(column)) {
            return LinkRole.SEX;
        }
        if (areCodes(column)) {
            return LinkRole.RECORD_NUMBER;
        }
        if (column.words() >= ROLES.textWords() && column.mean(String::length) > SHORTEST_NUMBER + 2) {
            return column.mostly(STREET.asMatchPredicate()) ? LinkRole.STREET : LinkRole.TEXT;
        }
        return LinkRole.CATEGORY;
    }

    /** Whether the values are long numbers, of which each entity may have its own. */
    static boolean areCodes(SampledColumn column) {
        return column.distinctShare() >= ROLES.distinct()
                && column.mostly(value -> value.length() >= SHORTEST_NUMBER
                        && value.indexOf(' ') < 0
                        && 3 * digits(value) >= value.length());
    }

    static boolean areSexes(SampledColumn column) {
        double women =
                column.share(value -> FieldReader.normalize(LinkRole.SEX, value).equals("f"));
        double men = women == 0
                ? 0
                : column.share(
                        value -> FieldReader.normalize(LinkRole.SEX, value).equals("m"));
        return men > 0 && women + men >= ROLES.most();
    }

    static boolean areDates(SampledColumn column) {
        return !column.column().hashed()
                && (column.column().kind().isTemporal()
                        || column.mostly(value ->
                                DATE.matcher(value).matches() && LinkDates.isPlausible(LinkDates.normalize(value))));
    }

    /** Whether the values are moments, as those of a row's creation are. */
    static boolean areTimestamps(SampledColumn column) {
        return areDates(column) && column.mostly(TIME_OF_DAY.asMatchPredicate());
    }

    /** Whether each source numbers its rows in the column, with few gaps. */
    static boolean isCounter(SampledColumn column, RowSample sample) {
        Map<String, List<Long>> bySource = new TreeMap<>();
        for (int row = 0; row < column.values().size(); row++) {
            String value = column.values().get(row);
            Long number = Longs.tryParse(value);
            if (number != null) {
                bySource.computeIfAbsent(sample.rows().get(row).id().source(), any -> new ArrayList<>())
                        .add(number);
            } else if (!value.isEmpty()) {
                return false;
            }
        }
        return !bySource.isEmpty()
                && bySource.entrySet().stream().allMatch(source -> {
                    List<Long> numbers = source.getValue();
                    double range = (double) Collections.max(numbers) - Collections.min(numbers);
                    return Set.copyOf(numbers).size() == numbers.size()
                            && range <= ROLES.dense() * sample.counts().getOrDefault(source.getKey(), 0L);
                });
    }

    /** How many years lie between the early and the late dates. */
    static int years(SampledColumn column) {
        int[] years = column.examined()
                .map(LinkDates::normalize)
                .filter(LinkDates::isPlausible)
                .mapToInt(date -> Integer.parseInt(date.substring(0, 4).replace("??", "19")))
                .sorted()
                .toArray();
        return years.length == 0 ? 0 : years[years.length - 1 - years.length / 20] - years[years.length / 20];
    }

    private static long digits(String value) {
        return value.chars().filter(Character::isDigit).count();
    }
}
