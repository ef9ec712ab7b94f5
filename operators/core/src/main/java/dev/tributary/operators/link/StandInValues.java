package dev.tributary.operators.link;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.link.LinkRow;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the stand-ins for no value that their spelling does not give away: hashed ones, and a table's own. */
final class StandInValues {
    /** More names than a household has, or the slips in one name. */
    private static final int CROWD = 10;

    /** In a large sample, a crowd has at least this share of the rows, so that two fits find the same ones. */
    private static final double CROWD_SHARE = 0.002;

    private StandInValues() {}

    /** The fields, each with its stand-ins. */
    static List<LinkField> mark(List<LinkField> fields, List<LinkColumn> columns, List<LinkRow> rows) {
        List<Features> sample = rows.stream().map(new FieldReader(fields)::read).toList();
        int name = Math.max(
                FieldReader.position(fields, LinkRole.GIVEN_NAME), FieldReader.position(fields, LinkRole.NAME));
        return IntStream.range(0, fields.size())
                .mapToObj(position -> {
                    LinkField field = fields.get(position);
                    boolean personal = field.role().isUnique() || field.role() == LinkRole.PHONE;
                    Stream<String> crowded = personal && name >= 0 ? crowded(sample, position, name) : Stream.empty();
                    return field.withStandIns(Stream.concat(hashed(field, columns), crowded)
                            .map(Folding::hash)
                            .distinct()
                            .sorted()
                            .toList());
                })
                .toList();
    }

    private static Stream<String> hashed(LinkField field, List<LinkColumn> columns) {
        return columns.stream()
                .filter(column -> field.readings().stream()
                        .anyMatch(reading -> reading.slots().contains(column.slot())))
                .flatMap(column -> column.standIns().stream());
    }

    /** The values that rows of many different names share. */
    private static Stream<String> crowded(List<Features> sample, int field, int name) {
        SetMultimap<String, String> names = HashMultimap.create();
        for (Features row : sample) {
            String value = row.value(field);
            String holder = row.value(name);
            if (value != null && holder != null) {
                names.put(value, holder);
            }
        }
        return names.keySet().stream()
                .filter(value -> names.get(value).size() > Math.max(CROWD, CROWD_SHARE * sample.size()));
    }
}
