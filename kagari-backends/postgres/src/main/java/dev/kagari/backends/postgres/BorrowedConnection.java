package dev.kagari.backends.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** A borrowed connection, set up as Kagari needs it and given back as it was found. */
final class BorrowedConnection implements AutoCloseable {
    private final Connection connection;
    private boolean committedByItself = true;
    private int networkTimeout;

    BorrowedConnection(Connection connection) {
        this.connection = connection;
    }

    void adjust(Duration timeout) throws SQLException {
        networkTimeout = connection.getNetworkTimeout();
        connection.setNetworkTimeout(Runnable::run, (int) timeout.toMillis());
        committedByItself = connection.getAutoCommit();
        if (!committedByItself) {
            connection.setAutoCommit(true);
        }
    }

    @Override
    public void close() {
        try (connection) {
            if (!committedByItself) {
                connection.setAutoCommit(false);
            }
            connection.setNetworkTimeout(Runnable::run, networkTimeout);
        } catch (SQLException e) {
            // Only a broken connection refuses, and what was committed on it stands.
        }
    }
}
