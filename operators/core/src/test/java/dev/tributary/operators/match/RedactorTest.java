package dev.tributary.operators.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tributary.operators.mask.MaskKey;
import dev.tributary.operators.profile.Values;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.serializer.Json;
import dev.tributary.state.value.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class RedactorTest {
    private static final Redactor OTHER_SECRET = new Redactor(new MaskKey("another secret altogether"));

    private static Sample column(String name, ColumnType type, IntFunction<?> value) {
        return new Sample("a.visit").column(name, type, value);
    }

    private static Values values(TableProfile profile) {
        return new Values(
                profile.columns().get(0), profile.schema().columns().get(0).type(), Map.of(), List.of(), null);
    }

    private static List<String> inClear(Sample sample) {
        return values(sample.profile()).spellings();
    }

    @Test
    void onlyValuesThatFiveRowsShareStayInClear() {
        Sample wards = column(
                "ward",
                ColumnType.TEXT,
                row -> row < 4 ? "Hospice" : row < 9 ? "Burns" : row == 9 ? "SURGERY" : "Surgery");

        assertThat(inClear(wards)).containsExactly("Burns", "SURGERY", "Surgery");
        assertThat(Json.write(wards.clearProfile())).contains("Hospice");
        assertThat(Json.write(wards.profile()))
                .doesNotContainIgnoringCase("Hospice")
                .contains("Aaaaaaa");
    }

    @Test
    void whatNamesOrDatesAPersonIsHiddenEvenIfAllHerVisitsRepeatIt() {
        assertThat(inClear(column("last_name", ColumnType.TEXT, row -> "White")))
                .isEmpty();
        assertThat(inClear(column("patient_id", ColumnType.INTEGER, row -> 70_123)))
                .isEmpty();
        assertThat(inClear(column("seen", ColumnType.DATE, row -> "1931-04-05")))
                .isEmpty();
        assertThat(inClear(column("x", ColumnType.TEXT, row -> row < 9 ? "078-05-1120" : "none given")))
                .containsExactly("none given");
    }

    @Test
    void wordsThatAnyTableHasStayInClearInASingleRow() {
        assertThat(inClear(new Sample("a.t").rows(5).words("c", "female", "N/A", "Peru", "G2", "Ada")))
                .containsExactly("G2", "N/A", "Peru", "female");
    }

    @Test
    void numbersKeepTheirDistributionAndLoseTheirExtremes() {
        Sample incomes = column("income", ColumnType.INTEGER, row -> row == 0 ? 98_765_432 : 30_001 + 97 * row);

        Values stored = values(incomes.profile());

        assertThat(stored.spellings()).isEmpty();
        assertThat(stored.numbers().distance(values(incomes.clearProfile()).numbers()))
                .isLessThan(0.05);
        assertThat(stored.numbers().quantile(0)).isGreaterThan(30_098);
        assertThat(stored.numbers().quantile(1)).isLessThan(50_000);
    }

    @Test
    void consecutiveRecordNumbersAreNotGivenBackByTheirMean() {
        Sample numbers =
                column("mrn", ColumnType.INTEGER, row -> 900_000_001 + row).rows(9);

        assertThat(values(numbers.profile()).forms()).hasSize(9).allMatch(form -> form.endsWith("0"));
    }

    @Test
    void theFormOfALongIdDoesNotTellItFromOthers() {
        Sample ids = new Sample("a.t").rows(2).words("c", "9f3a1c77d2e0", "0b19ffe24a6c");

        assertThat(values(ids.profile()).forms()).containsOnly("a11111111111");
    }

    @Test
    void hiddenValuesAreComparedByHashesThatTakeTheSecret() {
        Sample low = column("c", ColumnType.TEXT, row -> "name " + row).rows(1000);
        Sample high = column("c", ColumnType.TEXT, row -> "name " + (row + 500)).rows(1000);
        TableProfile otherwise = OTHER_SECRET.redact(low.clearProfile());

        assertThat(values(low.profile()).overlap(values(high.profile()))).isCloseTo(0.5, within(0.1));
        assertThat(values(otherwise).overlap(values(OTHER_SECRET.redact(high.clearProfile()))))
                .isEqualTo(values(low.profile()).overlap(values(high.profile())));
        assertThat(otherwise.columns().get(0).counts().map(ColumnSketch.Count::hash))
                .doesNotContainAnyElementsOf(low.profile()
                        .columns()
                        .get(0)
                        .counts()
                        .map(ColumnSketch.Count::hash)
                        .toList());
    }

    @Test
    void aValueThatIsRareOnOneSideMeetsItsCommonTwinAndCommonOnesMeetUnderAnySecret() {
        Sample rare = column("ward", ColumnType.TEXT, row -> row == 0 ? "Burns" : "Surgery");
        Sample common = new Sample("b.visit").words("ward", "Burns", "Surgery");

        assertThat(values(rare.profile()).overlap(values(common.profile()))).isEqualTo(1);
        assertThat(values(common.profile()).outside(values(rare.profile()))).isEmpty();
        assertThat(values(common.profile()).overlap(values(OTHER_SECRET.redact(common.clearProfile()))))
                .isEqualTo(1);
    }

    @Test
    void aRuleAppliesToTheHiddenValuesThatItNames() {
        ColumnSketch sketch = new Sample("a.t")
                .rows(3)
                .words("c", "mild", "severe", "untold")
                .profile()
                .columns()
                .get(0);

        Values ruled = new Values(sketch, ColumnType.TEXT, Map.of("mild", "1", "severe", "2"), List.of("untold"), null);

        assertThat(ruled.forms()).containsExactly("1", "2");
        assertThat(ruled.type()).isEqualTo(ColumnType.INTEGER);
    }

    @Test
    void aStoredProfileIsReadBackAsItWasAndIsNotRedactedTwice() {
        TableProfile profile =
                column("c", ColumnType.TEXT, row -> "name " + row).profile();

        assertThat(OTHER_SECRET.redact(Json.read(Json.write(profile), TableProfile.class)))
                .isEqualTo(profile);
    }
}
