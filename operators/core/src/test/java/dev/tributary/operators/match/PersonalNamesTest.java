package dev.tributary.operators.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.state.value.ColumnType;
import java.util.List;
import org.junit.jupiter.api.Test;

class PersonalNamesTest {
    private static List<String> listed(Suggestion.Kind kind, String table, List<String> columns) {
        Sample sample = new Sample("a." + table).rows(0);
        columns.forEach(
                name -> sample.column(name, name.endsWith("_on") ? ColumnType.DATE : ColumnType.TEXT, row -> ""));
        return new Decisions()
                .admit(sample).suggestions(kind).stream()
                        .map(suggestion -> suggestion.source().substring(("a." + table + ".").length()))
                        .toList();
    }

    @Test
    void directIdentifiersAreListedInAnyTable() {
        List<String> names = List.of(
                "Patient Name",
                "MAIDEN",
                "mothers_maiden_name",
                "address1",
                "street_line_2",
                "DOB",
                "phone_home",
                "FaxNumber",
                "email_work",
                "ssn",
                "Record Number",
                "med_rec_no",
                "policy_number",
                "acct_no",
                "Driver's Licence",
                "DRIVERS",
                "drivers_license",
                "license_plate",
                "UDI",
                "ip_address",
                "fingerprint",
                "patient_photo",
                "progress_notes");

        assertThat(listed(Suggestion.Kind.PERSONAL, "export", names)).containsExactlyInAnyOrderElementsOf(names);
    }

    @Test
    void placesDatesAndNotesAreListedOnlyInATableAboutPeople() {
        List<String> names = List.of("name", "city", "county", "zip", "admitted_on", "serial_no", "website", "notes");

        assertThat(listed(Suggestion.Kind.INDIRECT, "patients", names)).containsExactlyInAnyOrderElementsOf(names);
        assertThat(listed(Suggestion.Kind.INDIRECT, "visit", List.of("patient_id", "seen_on", "ward")))
                .containsExactly("patient_id", "seen_on");
        assertThat(listed(Suggestion.Kind.INDIRECT, "product", names)).isEmpty();
    }

    @Test
    void anAgeIsListedIfTheSampleHasOneOver89() {
        assertThat(new Decisions()
                        .admit(new Sample("a.patients").numbers("age", 20, 90))
                        .suggestions(Suggestion.Kind.INDIRECT))
                .isEmpty();
        assertThat(new Decisions()
                        .admit(new Sample("a.patients").numbers("age", 20, 93))
                        .suggestions(Suggestion.Kind.INDIRECT))
                .hasSize(1);
    }

    @Test
    void namesThatOnlyMentionAnIdentifierAreNotListed() {
        List<String> names = List.of(
                "phone_type",
                "email_status",
                "drug_name",
                "address_kind",
                "state",
                "headphone",
                "dosage",
                "record_count");

        assertThat(listed(Suggestion.Kind.PERSONAL, "patients", names)).isEmpty();
        assertThat(listed(Suggestion.Kind.INDIRECT, "patients", names)).isEmpty();
    }
}
