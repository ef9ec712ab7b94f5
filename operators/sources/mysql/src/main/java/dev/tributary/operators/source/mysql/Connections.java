package dev.tributary.operators.source.mysql;

import dev.tributary.operators.source.Problems;
import dev.tributary.operators.sql.Drivers;
import dev.tributary.state.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;

/** Opens JDBC connections to a source's server. */
final class Connections {
    private Connections() {}

    /** A connection on which every call fails after this long a silence. */
    static Connection open(MySqlSpec spec, Duration patience) throws SQLException {
        String silence = Long.toString(patience.toMillis());
        Properties properties = new Properties();
        properties.setProperty("user", spec.login().user());
        properties.setProperty("password", spec.login().password());
        properties.setProperty("sslMode", spec.login().sslMode());
        properties.setProperty("characterEncoding", "UTF-8");
        properties.setProperty("connectTimeout", silence);
        properties.setProperty("socketTimeout", silence);
        properties.setProperty("netTimeoutForStreamingResults", "0");
        // A silent reconnection would lose the session's settings and its snapshot.
        properties.setProperty("autoReconnect", "false");
        properties.setProperty("useCursorFetch", "false");
        return Drivers.find(spec.login().url())
                .orElseThrow(() -> new Refusal(Problems.cannotCapture(
                        spec, "there is no JDBC driver for MySQL.\nPut the mysql-connector-j jar on the class path.")))
                .connect(spec.login().url(), properties);
    }
}
