package dev.tributary.operators.mask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.state.change.Change;
import dev.tributary.state.change.Origin;
import dev.tributary.state.change.Row;
import dev.tributary.state.change.RowKey;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Notation;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The masks {@code year}, {@code shift} and {@code prefix}. */
class BlurringMasksTest {
    private static final TableId VISIT = new TableId("s", "visit");
    private static final SourceColumn WHO =
            new SourceColumn("who", ColumnType.INTEGER, Notation.CANONICAL, SourceColumn.Role.VALUE, "", "1");
    private static final Mask YEAR = new Mask("visit.x", Mask.Action.YEAR);
    private static final Mask SHIFT = new Mask("visit.x", Mask.Action.SHIFT, "who");
    private static final Mask HASHED_WHO = new Mask("visit.who", Mask.Action.HASH);

    private static SourceMasks masks(Mask... masks) {
        return new SourceMasks("s", List.of(masks), new MaskKey("a secret of some length"), false, List.of());
    }

    private static SourceSchema schema(ColumnType type) {
        return SourceSchema.of(VISIT, List.of(WHO, SourceColumn.of("x", type)), "America/Chicago");
    }

    private static List<Change> changes(SourceSchema schema, String who, String value) {
        return List.of(
                new Change.Schema(schema, List.of()),
                new Change.Upsert(
                        VISIT,
                        "",
                        RowKey.of(List.of("1")),
                        new Row(schema.id(), Cells.of(Arrays.asList(who, value))),
                        new Origin(1, 1, 1)));
    }

    private static List<Change> masked(List<Change> changes, SourceMasks masks) {
        Masker masker = new Masker(masks, List.of());
        List<Change> out = new ArrayList<>();
        changes.forEach(change -> masker.mask(change, out::add));
        return out;
    }

    private static List<Change> remasked(List<Change> changes, Mask... masks) {
        return changes.stream().map(new Remasker(masks(masks))::remask).toList();
    }

    private static List<String> cells(List<Change> changes) {
        return ((Change.Upsert) changes.get(1)).row().cells().values();
    }

    private static String mask(Mask mask, ColumnType type, String who, String value) {
        return cells(masked(changes(schema(type), who, value), masks(mask))).get(1);
    }

    private static long offset(String who, String day) {
        return ChronoUnit.DAYS.between(LocalDate.parse(day), LocalDate.parse(mask(SHIFT, ColumnType.DATE, who, day)));
    }

    @Test
    void aYearIsItsFirstDayInTheSourcesZone() {
        assertThat(mask(YEAR, ColumnType.DATE, "1", "1987-06-05")).isEqualTo("1987-01-01");
        assertThat(mask(YEAR, ColumnType.TIMESTAMP, "1", "1987-12-31 23:59:59.5"))
                .isEqualTo("1987-01-01");
        assertThat(mask(YEAR, ColumnType.TIMESTAMPTZ, "1", "1988-01-01 03:00:00+00"))
                .isEqualTo("1987-01-01");
        assertThat(mask(YEAR, ColumnType.DATE, "1", null)).isNull();
    }

    @Test
    void eachPersonHasOneOffsetOfUpToAYearAndNeverNone() {
        List<Long> offsets = IntStream.range(0, 300)
                .mapToObj(who -> offset("" + who, "2020-02-29"))
                .toList();

        assertThat(offsets).allMatch(days -> days != 0 && Math.abs(days) <= 365);
        assertThat(offsets.stream().distinct()).hasSizeGreaterThan(200);
        assertThat(offset("7", "1931-04-05")).isEqualTo(offsets.get(7));
        assertThat(mask(SHIFT, ColumnType.TIMESTAMPTZ, "7.0", "2020-02-29 10:11:12.5+00"))
                .isEqualTo(LocalDate.of(2020, 2, 29).plusDays(offsets.get(7)) + " 10:11:12.5+00");
    }

    @Test
    void aStandInIsNotShiftedAndWhatIsNoDateIsWithheld() {
        for (String standIn : List.of("9999-12-31", "infinity", "0000-00-00")) {
            assertThat(mask(SHIFT, ColumnType.DATE, "1", standIn)).isEqualTo(standIn);
        }
        for (String other : List.of("5 April 1931", "1931-02-30", "1931-04-05 in Leeds")) {
            assertThat(List.of(mask(SHIFT, ColumnType.TEXT, "1", other), mask(YEAR, ColumnType.TEXT, "1", other)))
                    .containsOnly("(withheld)");
        }
    }

    @Test
    void aFilesDatesAreReadInItsOwnNotation() {
        SourceColumn german = new SourceColumn(
                "x", ColumnType.DATE, new Notation.Written(true, Notation.DateOrder.DMY), SourceColumn.Role.VALUE, "");
        List<Change> file = changes(SourceSchema.of(VISIT, List.of(WHO, german), null), "7", "05.04.1931");

        assertThat(cells(masked(file, masks(SHIFT))).get(1)).isEqualTo(mask(SHIFT, ColumnType.DATE, "7", "1931-04-05"));
    }

    @Test
    void aPrefixCountsCodePoints() {
        Mask prefix = new Mask("visit.x", Mask.Action.PREFIX, "3");

        assertThat(mask(prefix, ColumnType.TEXT, "1", " 02134-1234")).isEqualTo("021");
        assertThat(mask(prefix, ColumnType.TEXT, "1", "😀😀😀😀")).isEqualTo("😀😀😀");
        assertThat(mask(prefix, ColumnType.INTEGER, "1", "12")).isEqualTo("12");
    }

    @Test
    void aRebuildShiftsAStoredDateOnceEvenByAHashedPerson() {
        List<Change> clear = changes(schema(ColumnType.DATE), "7", "1931-04-05");
        List<Change> both = masked(clear, masks(SHIFT, HASHED_WHO));

        assertThat(cells(both).get(1)).isEqualTo(mask(SHIFT, ColumnType.DATE, "7", "1931-04-05"));
        assertThat(cells(remasked(masked(clear, masks(HASHED_WHO)), SHIFT, HASHED_WHO)))
                .isEqualTo(cells(both));
        assertThat(remasked(both, SHIFT, HASHED_WHO)).isEqualTo(both);
        assertThat(cells(remasked(both, HASHED_WHO)))
                .as("a shifted date does not pass for a real one")
                .hasSize(1);
    }

    @Test
    void aShiftFollowsItsPersonThroughARename() {
        SourceSchema before = schema(ColumnType.DATE);
        SourceColumn renamed = new SourceColumn("whom", WHO.type(), WHO.notation(), WHO.role(), "", WHO.lineage());
        List<Change> after =
                changes(SourceSchema.of(VISIT, List.of(renamed, before.columns().get(1)), null), "7", "1931-04-05");

        assertThat(cells(masked(after, masks(SHIFT).withKnownSchemas(List.of(before))))
                        .get(1))
                .isEqualTo(mask(SHIFT, ColumnType.DATE, "7", "1931-04-05"));
    }

    @Test
    void aMaskThatDoesNotFitItsColumnIsRefused() {
        SourceSchema keyed = SourceSchema.of(
                VISIT, List.of(WHO, SourceColumn.of("x", ColumnType.DATE).as(SourceColumn.Role.KEY)), null);

        assertThatThrownBy(() -> mask(YEAR, ColumnType.INTEGER, "1", "1987")).hasMessageContaining("is for dates");
        assertThatThrownBy(() -> mask(new Mask("visit.x", Mask.Action.SHIFT, "woh"), ColumnType.DATE, "1", null))
                .hasMessageContaining("has no woh");
        assertThatThrownBy(() -> masked(changes(keyed, "1", "2020-01-01"), masks(YEAR)))
                .hasMessageContaining("two rows one key");
    }
}
