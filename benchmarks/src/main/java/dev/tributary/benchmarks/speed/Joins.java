package dev.tributary.benchmarks.speed;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Doubles;
import dev.tributary.benchmarks.Workbench;
import dev.tributary.operators.sql.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Loads the same rows from a plain table and through a view that joins three, and then changes single rows of those. */
record Joins(Track track, int rows) {
    private static final int PROBES = 30;
    private static final int PROVIDERS = 4000;
    private static final List<Column> JOINED = List.of(
            new Column("family_name", "text", ""),
            new Column("postcode", "text", ""),
            new Column("specialty", "text", ""));
    private static final String JOIN = "select v.*, p.family_name, p.postcode, d.specialty from visit v"
            + " join patient p on p.id = v.patient_id join provider d on d.id = v.provider_id";

    void run() throws Exception {
        Dataset data = create();
        Database source = data.sources().get(0).database();
        TributaryRun tributary = TributaryRun.byDefault(track.checkout());
        Times times = new Times();
        List<Double> delays = new ArrayList<>();
        for (int run = 0; run < track.runs(); run++) {
            for (boolean view : List.of(false, true)) {
                Site site = track.servers().newSite();
                Dataset.Checksum expected = data.expected();
                long mark = track.servers().settle();
                Contender.Running job = tributary.catchUp(pipeline(source, site, view));
                try (job) {
                    Track.check(tributary.name(), data, expected, site);
                    times.add(
                            view ? "A join of three" : "A plain table",
                            track.servers().cost(mark, Servers.SCAN, site));
                    for (int probe = 1; view && probe <= PROBES; probe++) {
                        delays.add(delay(source, site.warehouse(), probe));
                    }
                }
                track.servers().clear(List.of(site));
            }
        }
        times.print(String.format(Locale.ROOT, "Initial load of %,d rows of 23 columns", rows), rows);
        System.out.printf(
                Locale.ROOT,
                "One changed patient is visible in the view after %.2f s (median of %d), and at most %.2f s.%n",
                new Median().evaluate(Doubles.toArray(delays)),
                delays.size(),
                Doubles.max(Doubles.toArray(delays)));
    }

    /** A tenth as many patients as visits. The table {@code encounter} holds their join. */
    private Dataset create() throws SQLException {
        Dataset.Source narrow = Datasets.narrow(track.servers(), rows).sources().get(0);
        int patients = rows / 10;
        for (String statement : List.of(
                "ALTER TABLE " + Dataset.TABLE + " RENAME TO visit",
                "ALTER INDEX " + Dataset.TABLE + "_pkey RENAME TO visit_pkey",
                "UPDATE visit SET patient_id = patient_id % " + patients,
                "CREATE TABLE patient AS SELECT i AS id, left(md5(i::text), 9) AS family_name, (10000 + i % 9000)::text AS postcode"
                        + " FROM generate_series(0, " + (patients - 1) + ") i",
                "CREATE TABLE provider AS SELECT i AS id, 'Specialty ' || i % 40 AS specialty FROM generate_series(0, "
                        + (PROVIDERS - 1) + ") i",
                "CREATE TABLE " + Dataset.TABLE + " AS " + JOIN,
                "ALTER TABLE patient ADD PRIMARY KEY (id); ALTER TABLE provider ADD PRIMARY KEY (id)",
                "ALTER TABLE " + Dataset.TABLE + " ADD PRIMARY KEY (id)",
                "VACUUM (FULL, FREEZE, ANALYZE)")) {
            Workbench.execute(narrow.database(), statement);
        }
        List<Column> columns = new ArrayList<>(narrow.columns());
        columns.addAll(JOINED);
        return new Dataset(List.of(new Dataset.Source(narrow.name(), narrow.database(), columns)), columns);
    }

    private static Path pipeline(Database source, Site site, boolean view) throws IOException {
        String tables = view
                ? "[public.visit, public.patient, public.provider], views: {" + Dataset.TABLE + ": {key: id, sql: '"
                        + JOIN + "'}}"
                : "public." + Dataset.TABLE;
        return Files.writeString(
                site.home().resolve("pipeline.yaml"),
                "name: speed\nsources: [{name: db, type: postgres, " + Workbench.yaml(source) + ", tables: " + tables
                        + "}]\nwarehouse: {" + Workbench.yaml(site.warehouse()) + "}\n");
    }

    /** Renames the patient of a visit, also in the plain table, and gives the seconds until the warehouse shows that. */
    private static double delay(Database source, Database warehouse, int visit) throws Exception {
        String patient = Workbench.value(source, "SELECT patient_id FROM visit WHERE id = " + visit);
        String name = "Probe " + System.nanoTime();
        Workbench.execute(
                source, "UPDATE " + Dataset.TABLE + " SET family_name = '" + name + "' WHERE patient_id = " + patient);
        Workbench.execute(source, "UPDATE patient SET family_name = '" + name + "' WHERE id = " + patient);
        Stopwatch waited = Stopwatch.createStarted();
        String shown = "SELECT family_name FROM " + Dataset.TABLE + " WHERE (_source, _key) = ('db." + Dataset.TABLE
                + "', '" + visit + "')";
        while (!Workbench.value(warehouse, shown).equals(name)) {
            Thread.sleep(20);
        }
        return waited.elapsed().toMillis() / 1e3;
    }
}
