package dev.tributary.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.jobs.cli.Tributary;
import dev.tributary.jobs.fixture.TestDatabase;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

/** The OMOP example on Synthea's export, against OHDSI's own conversion of it. Neither is part of the project. */
@EnabledIfSystemProperty(named = "tributary.data", matches = ".+", disabledReason = "needs -Dtributary.data=DIR")
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class RealModelIT {
    private static final Path DATA =
            Path.of(System.getProperty("tributary.data", "")).toAbsolutePath().resolve("healthcare/synthea-omop");
    private static final Path EXAMPLE = Path.of("../../examples/omop").toAbsolutePath();

    private final TestDatabase warehouse = TestDatabase.create("CREATE SCHEMA expected");

    @Test
    void syntheaBecomesTheReferencesPersonsConditionsAndDrugs(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(
                folder.resolve("omop.yaml"),
                Files.readString(EXAMPLE.resolve("omop.yaml"))
                                .replace("[omop.sql]", "['" + EXAMPLE.resolve("omop.sql") + "']")
                                .replace("path: code_map.csv", "path: '" + DATA.resolve("code_map.csv") + "'")
                                .replace("path: input/*.csv", "path: '" + DATA.resolve("input") + "/*.csv'")
                        + "warehouse: {" + warehouse.yaml() + "}\n");
        succeed("run", file.toString(), "--once");

        expect("person");
        assertEqual(
                "person",
                31,
                "person_source_value, gender_concept_id, year_of_birth, month_of_birth, day_of_birth, birth_datetime::timestamp,"
                        + " race_concept_id, ethnicity_concept_id, gender_source_value, gender_source_concept_id, race_source_value,"
                        + " race_source_concept_id, ethnicity_source_value, ethnicity_source_concept_id");
        expect("condition_occurrence");
        assertEqual(
                "condition_occurrence", 629, "person_source_value, condition_start_date::date, condition_concept_id");
        expect("drug_exposure");
        assertEqual("drug_exposure", 2678, "person_source_value, drug_exposure_start_date::date, drug_concept_id");
        assertThat(warehouse.column("SELECT reason FROM tributary.quarantine")).isEmpty();
        succeed("verify", file.toString());
    }

    private static void succeed(String... arguments) {
        StringWriter out = new StringWriter();
        int status = Tributary.run(arguments, new PrintWriter(out), new PrintWriter(out));
        assertThat(status).as(out.toString()).isZero();
    }

    private void expect(String table) throws Exception {
        Path file = DATA.resolve("expected/" + table + ".csv");
        warehouse.execute("CREATE TABLE expected." + table + " ("
                + Files.readAllLines(file).get(0).replace(",", " text, ") + " text)");
        try (Connection connection = warehouse.database().connect();
                Reader rows = Files.newBufferedReader(file)) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY expected." + table + " FROM STDIN (FORMAT csv, HEADER)", rows);
        }
    }

    /** The reference's keys are arbitrary, so a row's person goes by the source's id. */
    private void assertEqual(String table, int rows, String columns) {
        String query = "SELECT ROW(" + columns + ")::text FROM %1$s." + table
                + (table.equals("person") ? "" : " JOIN %1$s.person USING (person_id)") + " ORDER BY 1";
        assertThat(warehouse.column(query.formatted("public")))
                .hasSize(rows)
                .isEqualTo(warehouse.column(query.formatted("expected")));
    }
}
