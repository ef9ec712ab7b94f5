package dev.tributary.jobs.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.fixture.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every build must resume what the first release saved. If this fails, migrate the format and leave the fixtures be. */
class FormatOneIT {
    @TempDir
    Path folder;

    @Test
    void resumesASavepointAndAWarehouseOfFormatOne() throws IOException {
        assertThat(Clinic.SAVED)
                .withFailMessage(
                        "The fixtures in %s are missing. docs/architecture.md says how they are made.", Clinic.SAVED)
                .isDirectory();
        try (Clinic clinic = new Clinic(folder)) {
            restore(clinic);
            TestDatabase warehouse = clinic.warehouse;
            List<String> keys = warehouse.rows("patient", "id, _sk");

            clinic.source.execute(
                    "UPDATE patient SET city = 'York' WHERE id = 1",
                    "UPDATE visit SET quantity = 3 WHERE id = 2",
                    "DELETE FROM visit WHERE id = 4",
                    "DELETE FROM contact WHERE id = 2",
                    "INSERT INTO vitals VALUES (3, 'a', '2025-01-05 10:03', 66)",
                    "INSERT INTO assay VALUES (121, 101, 201, 50)",
                    "DELETE FROM remark WHERE ctid = (SELECT min(ctid) FROM remark WHERE body = 'same')");
            Files.writeString(folder.resolve("drops/january.csv"), "email,phone\nada@example.org,lab-9\n");
            // Only the state knows this file's rows now.
            Files.delete(folder.resolve("drops/february.csv"));
            String clearProfiles =
                    "SELECT count(*) FROM tributary.profile WHERE profile ~ 'example.org|Lyon|2025-01-05|lab-4'";
            assertThat(warehouse.value(clearProfiles)).isEqualTo("5");

            clinic.run("run", "--once");

            assertThat(warehouse.value(clearProfiles)).isEqualTo("0");

            assertThat(warehouse.rows("patient", "id, city, length(notes)"))
                    .as("The unknown member, and the patients")
                    .containsExactly("(,,)", "(1,York,3000)", "(2,Lyon,)");
            assertThat(warehouse.rows("patient_history", "id, _sk"))
                    .containsAll(keys)
                    .hasSize(keys.size() + 1);
            assertThat(warehouse.column("SELECT city FROM patient_history WHERE id = 1 ORDER BY _valid_from"))
                    .containsExactly("Leeds", "York");
            assertThat(warehouse.rows("visit", "id, total")).containsExactly("(1,20)", "(2,30)");
            assertThat(warehouse.rows("visit_cost_by_month", "total")).containsExactly("(50)");
            assertThat(warehouse.rows("tributary.quarantine", "key")).isEmpty();
            assertThat(warehouse.rows("contact", "email, phone"))
                    .containsExactly("(ada@example.org,ehr-1)", "(bo@example.org,lab-2)", "(di@example.org,lab-4)");
            assertThat(warehouse.column("SELECT taken_at || ' ' || pulse FROM vitals WHERE _predicted"))
                    .containsExactly("2025-01-05 10:06:00 72");
            assertThat(warehouse.rows("remark", "body")).containsExactly("(other)", "(same)");
            assertThat(
                            warehouse.column(
                                    "SELECT count(*) || ' ' || count(z) || ' ' || count(DISTINCT id % 2) FROM assay GROUP BY _cluster"))
                    .containsExactlyInAnyOrder("60 60 1", "61 61 1");
            assertThat(warehouse.column(
                            "SELECT oid::regclass::text FROM pg_class WHERE relispartition AND relkind = 'r'"))
                    .containsExactlyInAnyOrder("_public_partitions._visit_all", "_public_partitions._visit_other");
            assertThat(
                            warehouse.column(
                                    "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 'visit'::regclass AND contype = 'f'"))
                    .containsExactly("FOREIGN KEY (patient_id_sk) REFERENCES patient_history(_sk)");
            assertThat(warehouse.value("SELECT obj_description('visit'::regclass)"))
                    .contains("A fact. From ");
            clinic.run("verify");
        }
    }

    private void restore(Clinic clinic) throws IOException {
        clinic.warehouse.execute(Files.readString(Clinic.SAVED.resolve("warehouse.sql")));
        clinic.source.execute(
                Files.readAllLines(Clinic.SAVED.resolve("capture.sql")).toArray(String[]::new));
        clinic.advanceLogPast(Files.readString(Clinic.SAVED.resolve("lsn")).strip());
        PathUtils.copyDirectory(
                Clinic.SAVED.resolve("savepoint"),
                Files.createDirectories(folder.resolve(".tributary/clinic/state"))
                        .resolve("savepoint"));
    }
}
