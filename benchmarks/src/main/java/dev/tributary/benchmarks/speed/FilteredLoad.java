package dev.tributary.benchmarks.speed;

import dev.tributary.operators.sql.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Loads a table whole, and then the hundredth of its rows that a {@code where} keeps. */
record FilteredLoad(Track track, int rows) {
    private static final String CONDITION = "age = 42";

    void run() throws Exception {
        Dataset data = Datasets.narrow(track.servers(), rows);
        Database source = data.sources().get(0).database();
        TributaryRun tributary = TributaryRun.byDefault(track.checkout());
        Times times = new Times();
        for (int run = 0; run < track.runs(); run++) {
            for (boolean filtered : List.of(false, true)) {
                Site site = track.servers().newSite();
                Dataset.Checksum expected = data.foundIn(source, filtered ? CONDITION : "true");
                Path pipeline = tributary.pipeline(data, site);
                if (filtered) {
                    String where = "where: {" + Dataset.TABLE + ": " + CONDITION + "}, ";
                    Files.writeString(
                            pipeline,
                            Files.readString(pipeline).replace("type: postgres, ", "type: postgres, " + where));
                }
                long mark = track.servers().settle();
                tributary.catchUp(pipeline).close();
                Track.check(tributary.name(), data, expected, site);
                times.add(filtered ? "With where" : "All rows", track.servers().cost(mark, Servers.SCAN, site));
                track.servers().clear(List.of(site));
            }
        }
        times.print(
                String.format(Locale.ROOT, "Initial load of %,d rows, and of the 1%% with %s", rows, CONDITION), rows);
    }
}
