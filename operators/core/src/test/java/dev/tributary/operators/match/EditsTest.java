package dev.tributary.operators.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.Decision.Status;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.rule.Cleaning;
import dev.tributary.state.rule.GroupRules;
import dev.tributary.state.rule.Modelling;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.Routes;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.rule.TableRule;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an edit of the rules does to a pipeline that has run. */
class EditsTest {
    private static final RuleFile NONE = RuleFile.EMPTY;
    private static final RuleFile RENAMED = NONE.pin("patients", "bpm", "north.patients.heart_rate");

    private final Sample north = DictionaryTest.north("north.patients");
    private final Sample south = DictionaryTest.south();
    private final Sample west = clinic("west", "hrt_rt").numbers("gender", 1, 3);
    private final Decisions decisions = new Decisions().admit(north, south, west);

    private static Sample clinic(String source, String pulse) {
        return new Sample(source + ".patients")
                .key("patient_id")
                .numbers("cholesterol", 150, 280)
                .numbers("systolic_bp", 105, 170)
                .numbers(pulse, 55, 100);
    }

    /** Where the three sources' pulses go under a file. */
    private List<String> pulses(RuleFile file) {
        decisions.restore().revise(file.rules());
        return List.of(
                decisions.of(north, "heart_rate").column(),
                decisions.of(south, "pulse").column(),
                decisions.of(west, "hrt_rt").column());
    }

    private List<String> targets(RuleFile file) {
        decisions.restore().revise(file.rules());
        return Stream.of(north, south, west)
                .map(sample -> decisions.of(sample).target())
                .toList();
    }

    @Test
    void pinningTheFirstSourceToANewNameRenamesTheColumnInItsSlot() {
        int slot = decisions.table("patients").indexOf("heart_rate integer");

        assertThat(pulses(RENAMED)).containsExactly("bpm", "bpm", "bpm");
        assertThat(decisions.table("patients").indexOf("bpm integer")).isEqualTo(slot);
    }

    @Test
    void changingARulesKeyRenamesTheColumn() {
        pulses(NONE.pin("patients", "heart_rate", "south.person.pulse"));

        assertThat(pulses(NONE.pin("patients", "bpm", "south.person.pulse"))).containsExactly("bpm", "bpm", "bpm");
    }

    @Test
    void pinningALaterSourceToANewNamePartsItAlone() {
        assertThat(pulses(NONE.pin("patients", "peak", "south.person.pulse")))
                .containsExactly("heart_rate", "peak", "heart_rate");
    }

    @Test
    void partingTwoColumnsLeavesTheThirdWhereItWas() {
        assertThat(pulses(RENAMED.pin("patients", "peak", "south.person.pulse")))
                .containsExactly("bpm", "peak", "heart_rate");
    }

    @Test
    void theFirstSourceIsPartedIfARuleKeepsTheOldName() {
        assertThat(pulses(RENAMED.pin("patients", "heart_rate", "south.person.pulse")))
                .containsExactly("bpm", "heart_rate", "heart_rate");
    }

    @Test
    void aLaterSourceJoinsAPinnedColumnOnlyUnderItsName() {
        Sample other = clinic("east", "heart_rate");
        Sample namesake = clinic("isle", "BPM");
        decisions.revise(RENAMED.rules()).restore().admit(other, namesake);

        assertThat(decisions.of(other, "heart_rate"))
                .extracting(Decision.Placement::column, Decision.Placement::status, Decision.Placement::proposal)
                .containsExactly("heart_rate", Status.PROPOSED, "bpm");
        assertThat(decisions.of(namesake, "BPM").column()).isEqualTo("bpm");
    }

    @Test
    void aPartingIsTakenBackAlthoughTheColumnIsPinnedAndOtherEditsHaveFollowed() {
        RuleFile parted = RENAMED.pin("patients", "peak", "south.person.pulse");
        pulses(RENAMED);
        pulses(parted);
        pulses(parted.pin("patients", "chol", "north.patients.cholesterol"));

        assertThat(pulses(RENAMED.pin("patients", "chol", "north.patients.cholesterol")))
                .containsExactly("bpm", "bpm", "bpm");
        assertThat(decisions.of(south, "chol").column()).isEqualTo("chol");
    }

    @Test
    void aSourceThatCameUnderTheNewNameFollowsWhenARenameIsTakenBack() {
        Sample later = clinic("isle", "bpm");
        decisions.revise(RENAMED.rules()).admit(later).revise();

        assertThat(decisions.of(later, "bpm").column()).isEqualTo("heart_rate");
    }

    @Test
    void aColumnThatLosesItsFirstPinTakesItsSourcesNameUnlessAnotherSourceHasThePinnedOne() {
        Rules pinned =
                NONE.pin("patients", "pulse", "north.patients.heart_rate").rules();

        assertThat(new Decisions(pinned).admit(north).revise().columns(north)).contains("heart_rate");
        assertThat(new Decisions(pinned).admit(north, south).revise().of(north, "heart_rate"))
                .extracting(Decision.Placement::column, Decision.Placement::status)
                .containsExactly("pulse", Status.ACCEPTED);
    }

    @Test
    void columnsThatWereMatchedWithAReplacedOneAreNotLeftWithItsSuccessor() {
        pulses(RENAMED.pin("patients", "heart_rate", "north.patients.cholesterol"));

        assertThat(decisions.of(south, "pulse").column()).isNotEqualTo("heart_rate");
        assertThat(decisions.of(south, "chol").column()).isEqualTo("cholesterol");
    }

    @Test
    void aValuesRuleBringsInItsOwnSourceAndTheProposalStaysForTheOther() {
        decisions.revise(
                NONE.values("patients", "sex", "south", "1", "M", "2", "F").rules());

        assertThat(decisions.of(south, "gender").column()).isEqualTo("sex");
        assertThat(decisions.of(west, "gender").column()).startsWith("gender");
        assertThat(decisions.of(west, "gender").proposal()).isNotNull();
    }

    @Test
    void aColumnThatWasAcceptedThanksToARuleLeavesWithIt() {
        Decisions recoded = new Decisions(NONE.values("patients", "sex", "south", "1", "M", "2", "F")
                        .rules())
                .admit(north, south)
                .revise();

        assertThat(recoded.of(south, "gender"))
                .extracting(Decision.Placement::column, Decision.Placement::proposal)
                .containsExactly("gender", "sex");
    }

    @Test
    void scalingOneSourceDoesNotLeaveTheOthersInTheOldUnitBesideIt() {
        assertThat(pulses(NONE.scale("patients", "heart_rate", "north", "1000")))
                .containsExactly("heart_rate", "pulse", "pulse");
    }

    @Test
    void aTermMergesTheTablesAndColumnsThatItNames() {
        Sample german = new Sample("de.kranke")
                .key("nummer")
                .numbers("blutfett", 100, 300)
                .numbers("schlagzahl", 50, 120)
                .numbers("oberwert", 95, 190);
        RuleFile terms = NONE.term("cholesterol", "blutfett")
                .term("heart rate", "schlagzahl")
                .term("systolic bp", "oberwert")
                .term("patient", "kranke");
        assertThat(decisions.admit(german).of(german).target()).isEqualTo("kranke");

        assertThat(decisions.revise(terms.rules()).columns(german))
                .endsWith("cholesterol", "heart_rate", "systolic_bp");
        assertThat(decisions.revise().tables()).containsExactly("patients", "kranke");
    }

    @Test
    void pinningTheFirstSourceRenamesATableAndPinningALaterOnePartsIt() {
        List<String> columns = decisions.table("patients");

        assertThat(targets(NONE.pinTable("people", "north.patients"))).containsExactly("people", "people", "people");
        assertThat(decisions.table("people")).isEqualTo(columns);
        assertThat(targets(NONE)).containsExactly("patients", "patients", "patients");
        assertThat(targets(NONE.pinTable("people", "south.person"))).containsExactly("patients", "people", "patients");
    }

    @Test
    void partingTwoTablesLeavesTheThirdWhereItWas() {
        assertThat(targets(NONE.pinTable("a", "north.patients").pinTable("b", "south.person")))
                .containsExactly("a", "b", "patients");
    }

    @Test
    void anEditOfAnotherTableConformsNoRowAgainAndLeavesDerivedColumnsInPlace() {
        TableRule derived = new TableRule(
                "patients",
                List.of(),
                List.of(),
                Optimization.NONE,
                new Cleaning(List.of(new Cleaning.Derivation("twice", "2 * heart_rate")), null, Map.of(), null),
                GroupRules.NONE,
                Modelling.PLAIN,
                Routes.DEFAULT,
                null);
        Decisions grown = new Decisions(derived)
                .admit(north)
                .admit(south, new Sample("south.wards").key("id"))
                .restore();
        List<Mapping> before = grown.catalog().mappings().subList(0, 2);

        grown.revise(derived, Decisions.pin("wards", "ward_id", "south.wards.id"));

        assertThat(grown.catalog().mappings()).startsWith(before.toArray(Mapping[]::new));
    }
}
