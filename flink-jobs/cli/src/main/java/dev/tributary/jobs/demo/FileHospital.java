package dev.tributary.jobs.demo;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A hospital that sends its new patients, their check-ups and their laboratory results as a folder of CSV files. */
final class FileHospital {
    private static final int FIRST_ID = 700_000;
    private static final int FIRST_PATIENTS = 300;
    private static final int LATER_PATIENTS = 20;
    private static final int NO_ADDRESS_EVERY = 15;
    private static final int CHECKUPS_EACH = 2;
    private static final double GLUCOSE_MG_DL_PER_MMOL_L = 18.016;
    private static final double CHOLESTEROL_MG_DL_PER_MMOL_L = 38.67;

    private final Path folder;
    private int sent;

    /** Sends the first delivery, unless an earlier run did. */
    FileHospital(Path folder) throws IOException {
        this.folder = folder;
        while (Files.exists(delivery(sent))) {
            sent++;
        }
        if (sent == 0) {
            send();
        }
    }

    void send() throws IOException {
        int from = sent == 0 ? FIRST_ID : FIRST_ID + FIRST_PATIENTS + (sent - 1) * LATER_PATIENTS;
        int to = FIRST_ID + FIRST_PATIENTS + sent * LATER_PATIENTS;
        List<String> patients = new ArrayList<>(List.of("Patient No,First Name,Family Name,Date of Birth,Sex,City"));
        List<String> checkups = new ArrayList<>(
                List.of(
                        "Checkup No,Patient No,Checkup Date,Systolic,Diastolic,Pulse Rate,Total Cholesterol,LDL Cholesterol,Blood Glucose,HbA1c,BMI"));
        List<String> panels = new ArrayList<>(List.of("Patient No,Glucose,Cholesterol"));
        for (int id = from; id < to; id++) {
            Checkup first = Checkup.of(id * CHECKUPS_EACH, id, 0);
            panels.add(String.format(
                    Locale.ROOT,
                    "%d,%.2f,%.2f",
                    id,
                    first.glucose() / GLUCOSE_MG_DL_PER_MMOL_L,
                    first.cholesterol() / CHOLESTEROL_MG_DL_PER_MMOL_L));
            Patient patient = Patient.of(id);
            String admission = line(HospitalSchema.NORTH.values(patient));
            // For review: west's clerks write a word where they have no address.
            patients.add(id % NO_ADDRESS_EVERY == 1 ? admission.replace(patient.city(), "missing") : admission);
            for (int visit = 0; visit < CHECKUPS_EACH; visit++) {
                checkups.add(line(HospitalSchema.NORTH.values(Checkup.of(id * CHECKUPS_EACH + visit, id, 0))));
            }
        }
        if (sent == 0) {
            // For the quarantine: an unquoted comma in the name gives this row a field too many.
            patients.add((FIRST_ID - 1) + ",Hugo,Walsh, Jr.,1961-04-12,M,Oakridge");
        }
        // Tributary passes over hidden folders, so the files appear together and whole.
        Path hidden = Files.createDirectories(folder.resolve(".sending"));
        Files.write(hidden.resolve("Admissions.csv"), patients);
        Files.write(hidden.resolve("HeartChecks.csv"), checkups);
        Files.write(hidden.resolve("LabPanel.csv"), panels);
        Files.move(hidden, delivery(sent), StandardCopyOption.ATOMIC_MOVE);
        sent++;
    }

    private Path delivery(int index) {
        return folder.resolve(String.format(Locale.ROOT, "delivery-%04d", index + 1));
    }

    private static String line(List<Object> values) {
        return values.stream().map(String::valueOf).collect(joining(","));
    }
}
