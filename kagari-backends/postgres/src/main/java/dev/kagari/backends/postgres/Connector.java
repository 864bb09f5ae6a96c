package dev.kagari.backends.postgres;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** Makes a pool's connections. Not through DriverManager, whose login timeout the pool would set for the whole game. */
final class Connector implements DataSource {
    private final Address address;
    private final SessionSettings guard;
    private final Properties properties = new Properties();
    private final AtomicReference<@Nullable Connection> first = new AtomicReference<>();

    /** Makes the first connection at once, and so throws whatever keeps it from the server. */
    Connector(Address address, Duration timeout, SessionSettings guard) throws SQLException {
        this.address = address;
        this.guard = guard;
        String seconds = Long.toString(timeout.plusMillis(999).toSeconds());
        properties.setProperty("ApplicationName", "Kagari");
        properties.setProperty("connectTimeout", seconds);
        properties.setProperty("socketTimeout", seconds);
        properties.setProperty("sslResponseTimeout", Long.toString(timeout.toMillis()));
        properties.setProperty("tcpKeepAlive", "true");
        // The detail of an error may quote a row, and so a save.
        properties.setProperty("logServerErrorDetail", "false");
        if (address.hasSeveralHosts()) {
            // A standby that lags would show an old save, or none.
            properties.setProperty("targetServerType", "primary");
        }
        properties.putAll(address.options());
        first.set(connect());
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection made = first.getAndSet(null);
        return made == null ? connect() : made;
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    /** How long closing the pool waits for a connection that is being made. */
    @Override
    public int getLoginTimeout() {
        return 1;
    }

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter writer) {}

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }

    private Connection connect() throws SQLException {
        Connection connection = requireNonNull(new Driver().connect(address.url(), properties));
        try {
            if (!guard.adopt(connection) && !address.options().containsKey("prepareThreshold")) {
                // Through an older pooler, a statement's name could stand for another client's statement.
                connection.unwrap(PGConnection.class).setPrepareThreshold(0);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}
