package dev.tributary.operators.source.jdbc;

import dev.tributary.operators.source.Problems;
import dev.tributary.operators.source.feed.UnreadableTable;
import dev.tributary.operators.sql.Drivers;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.Refusal;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connection to a source. It is opened when it is needed, and again after it has been closed. */
final class SourceConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SourceConnection.class);

    private final JdbcSpec spec;
    private final Dialect dialect;
    private @Nullable Connection connection;

    /** Why connecting has failed since the last {@link #close}. Each table would otherwise wait for the same timeout. */
    private @Nullable SQLException unreachable;

    SourceConnection(JdbcSpec spec) {
        this.spec = spec;
        this.dialect = Dialect.of(spec.login().url());
    }

    JdbcSpec spec() {
        return spec;
    }

    Dialect dialect() {
        return dialect;
    }

    Connection connection() throws SQLException {
        if (unreachable != null) {
            throw unreachable;
        }
        try {
            return connection != null ? connection : open();
        } catch (SQLException e) {
            unreachable = e;
            throw e;
        }
    }

    private Connection open() throws SQLException {
        Connection open = dialect.connect(spec, this::connect);
        connection = open;
        if (!dialect.session.isEmpty()) {
            Sql.execute(open, dialect.session);
        }
        // Several drivers stream a result only within a transaction.
        open.setAutoCommit(!open.getMetaData().supportsTransactions());
        return open;
    }

    private Connection connect() throws SQLException {
        JdbcSpec.Login login = spec.login();
        Properties properties = new Properties();
        properties.putAll(dialect.properties(login.url()));
        Optional.ofNullable(login.user()).ifPresent(user -> properties.put("user", user));
        Optional.ofNullable(login.password()).ifPresent(password -> properties.put("password", password));
        Connection open = driver().connect(login.url(), properties);
        if (open == null) {
            throw new SQLException("its driver does not take its url.");
        }
        return open;
    }

    private Driver driver() throws SQLException {
        String missing = "no JDBC driver takes its url, which starts with " + spec.login()
                + ".\nCheck the url, or set TRIBUTARY_CLASSPATH to the jar of that database's driver.";
        try {
            return Drivers.find(spec.login().url()).orElseThrow(() -> new Refusal(Problems.cannotRead(spec, missing)));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new Refusal(Problems.cannotRead(spec, "a JDBC driver on the class path does not load: " + e));
        }
    }

    /** Lets go of the locks and the snapshot that reading took. */
    void endTransaction() throws SQLException {
        if (connection != null && !connection.getAutoCommit()) {
            connection.rollback();
        }
    }

    /** Drops a connection in mid-result, where closing it in order would first read the remaining rows. */
    void abort() {
        try {
            if (connection != null) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException | UnsupportedOperationException e) {
            LOG.debug("Cannot abort the connection to {}: {}", spec.name(), DriverErrors.reason(spec, e));
        }
        disconnect();
    }

    /** Drops the connection, whose transaction may be past use, and words the failure. */
    UnreadableTable failed(Relation relation, SQLException failure) {
        abort();
        return new UnreadableTable(
                Problems.cannotRead(spec, relation.id(spec).name() + ": " + DriverErrors.reason(spec, failure)));
    }

    private void disconnect() {
        try (Connection open = connection) {
            if (open != null && !open.isClosed()) {
                endTransaction();
            }
        } catch (SQLException e) {
            LOG.debug("Cannot close the connection to {}: {}", spec.name(), DriverErrors.reason(spec, e));
        } finally {
            connection = null;
        }
    }

    @Override
    public void close() {
        disconnect();
        unreachable = null;
    }
}
