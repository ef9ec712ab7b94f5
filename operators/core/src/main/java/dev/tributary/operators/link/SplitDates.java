package dev.tributary.operators.link;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Doubles;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds dates that are split over three neighbouring columns, in any order, and makes one column of each. */
final class SplitDates {
    private static final Set<String> MONTH_WORDS =
            Set.of("month", "mon", "mm", "m", "bm", "monat", "mois", "mes", "mese", "maand");
    private static final Set<String> BIRTH_WORDS =
            Set.of("birth", "dob", "born", "yob", "by", "geburtsjahr", "naissance", "nacimiento");

    private SplitDates() {}

    static List<SampledColumn> join(List<SampledColumn> columns, List<LinkRow> rows) {
        List<SampledColumn> joined = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            SampledColumn date = i + 3 <= columns.size() ? date(columns.subList(i, i + 3), rows) : null;
            joined.add(date == null ? columns.get(i) : date);
            i += date == null ? 0 : 2;
        }
        return joined;
    }

    private static @Nullable SampledColumn date(List<SampledColumn> three, List<LinkRow> rows) {
        SampledColumn year = three.stream()
                .filter(column -> holds(column, 1000, 2200))
                .findFirst()
                .orElse(null);
        List<SampledColumn> small = three.stream()
                .filter(column -> holds(column, 1, 31) && column.named() == null)
                .filter(column ->
                        column.distinct() >= Math.min(8, column.examined().count() / 3))
                .sorted(Comparator.comparing((SampledColumn column) -> !holds(column, 1, 12))
                        .thenComparing(column -> !says(column, MONTH_WORDS)))
                .toList();
        if (year == null || small.size() != 2 || !holds(small.get(0), 1, 12)) {
            return null;
        }
        List<Integer> slots =
                List.of(year.slot(), small.get(0).slot(), small.get(1).slot());
        LinkColumn column = new LinkColumn(
                three.stream().map(part -> part.column().name()).collect(joining("+")),
                three.get(0).slot(),
                Kind.DATE,
                false,
                year.column().chosen());
        LinkField.Reading reading = new LinkField.Reading(LinkField.Form.SPLIT_DATE, slots);
        boolean birth = year.named() == LinkRole.BIRTH_DATE || says(year, BIRTH_WORDS);
        return SampledColumn.of(
                column,
                reading,
                rows,
                row -> FieldReader.splitDate(reading, row).replace('?', '0'),
                birth ? LinkRole.BIRTH_DATE : null);
    }

    private static boolean holds(SampledColumn column, int least, int most) {
        return column.mostly(value -> {
            Double number = Doubles.tryParse(value);
            return number != null && number >= least && number <= most && number == Math.rint(number);
        });
    }

    private static boolean says(SampledColumn column, Set<String> words) {
        return !Collections.disjoint(Words.all(column.column().name()), words);
    }
}
