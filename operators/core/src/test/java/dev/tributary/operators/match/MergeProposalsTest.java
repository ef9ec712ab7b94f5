package dev.tributary.operators.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.TableRule;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeProposalsTest {
    @Test
    void tablesOfOneSubjectWithUnlikeColumnsStayApartAndAreProposed() {
        Decisions decisions = new Decisions().admit(people("a.patient_data"), people("b.patients"));

        assertThat(decisions.tables()).containsExactly("patient_data", "patients");
        assertThat(decisions.merges()).containsExactly("patient_data < a.patient_data", "patient_data < b.patients");
    }

    @Test
    void personsAreOnlyPerhapsPatientsUnlessAForeignKeyCallsThemSo() {
        Sample visits = new Sample("b.visit").key("id").reference("patient_id", "person");

        assertThat(new Decisions()
                        .admit(people("a.patients"), people("b.person"))
                        .merges())
                .containsExactly("patients < a.patients?", "patients < b.person?");
        assertThat(new Decisions()
                        .admit(people("a.patients"), people("b.person"), visits)
                        .merges())
                .containsExactly("patients < a.patients", "patients < b.person");
    }

    @Test
    void patientsAndProvidersAreNotJoinedThroughPersons() {
        assertThat(new Decisions()
                        .admit(people("a.patients"), people("b.person"), people("c.providers"))
                        .merges())
                .hasSize(2)
                .contains("patients < b.person?");
    }

    @ParameterizedTest
    @CsvSource({
        "a.patients, b.providers",
        "a.patients, b.patient_names",
        "a.former_patients, b.new_patients",
        "a.patients, a.patient_data"
    })
    void tablesOfOtherSubjectsOrOfOneSourceAreNotProposed(String first, String second) {
        assertThat(new Decisions().admit(people(first), people(second)).merges())
                .isEmpty();
    }

    @Test
    void aNameAloneIsNotEnough() {
        Sample other = new Sample("b.patients")
                .key("id")
                .words("colour", "red", "blue")
                .numbers("freight", 1, 90);

        assertThat(new Decisions().admit(people("a.patients"), other).merges()).isEmpty();
    }

    @Test
    void tablesThatAPinHasPartedAreNotProposed() {
        TableRule apart = new TableRule("b_patients", List.of("b.patients"), List.of(), Optimization.NONE);

        assertThat(new Decisions(apart)
                        .admit(shared("a.patients"), shared("b.patients"))
                        .merges())
                .isEmpty();
    }

    @Test
    void theTableWithRulesKeepsItsName() {
        Decisions decisions = new Decisions(Decisions.pin("patients", "gender", "b.patients.sex"))
                .admit(people("a.patient_data"), people("b.patients"));

        assertThat(decisions.merges()).containsExactly("patients < a.patient_data", "patients < b.patients");
    }

    private static Sample shared(String table) {
        return new Sample(table).key("id").words("sex", "F", "M").words("city", "Omaha", "Lincoln", "Kearney");
    }

    /** Three columns that all have, and six of its own. */
    private static Sample people(String table) {
        Sample sample = shared(table);
        Random random = new Random(table.hashCode());
        for (int i = 0; i < 6; i++) {
            String word = random.ints(9, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining());
            sample.words(word, word + "x", word + "y");
        }
        return sample;
    }
}
