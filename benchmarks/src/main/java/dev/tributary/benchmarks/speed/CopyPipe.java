package dev.tributary.benchmarks.speed;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** The limit: binary {@code COPY} piped to {@code COPY}, one source after another, into a table with a key. */
record CopyPipe() implements Contender {
    @Override
    public String name() {
        return "COPY to COPY";
    }

    @Override
    public Running catchUp(Dataset data, Dataset.Checksum expected, Site site) throws SQLException, IOException {
        data.createIn(site.warehouse());
        for (Dataset.Source source : data.sources()) {
            try (Connection from = source.database().connect();
                    Connection to = site.warehouse().connect();
                    OutputStream pipe = new PGCopyOutputStream(
                            to.unwrap(PGConnection.class), "COPY " + Dataset.TABLE + " FROM STDIN (FORMAT binary)")) {
                from.unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut(
                                "COPY (SELECT " + source.select(data.columns()) + " FROM " + Dataset.TABLE
                                        + ") TO STDOUT (FORMAT binary)",
                                pipe);
            }
        }
        return () -> {};
    }
}
