package dev.kagari.backends.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;

/**
 * Runs a statement under the settings that it relies on, whatever the server's are. They are sent with it and end with
 * its transaction, so they cost no round trip and reach no other user of a pool.
 */
final class Guard {
    /** Takes what it needs from a statement's rows. */
    @FunctionalInterface
    interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private final String settings;

    Guard(Duration timeout) {
        settings = "SELECT"
                // A plan that was cached while the table was small would go on reading all of it.
                + " set_config('enable_seqscan', 'off', true),"
                // Or each call that gave up would leave a session waiting, until the server had none left.
                + " set_config('lock_timeout', '" + timeout.toMillis() * 3 / 4 + "', true),"
                // Any other value waits for the disk at least, and some for a standby too.
                + " CASE current_setting('synchronous_commit')"
                + " WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END; ";
    }

    <T> T query(Connection connection, String sql, Reader<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(settings + sql)) {
            execute(statement, parameters);
            return reader.read(statement.getResultSet());
        }
    }

    /** Whether a row changed. */
    boolean change(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(settings + sql)) {
            execute(statement, parameters);
            return statement.getUpdateCount() > 0;
        }
    }

    private static void execute(PreparedStatement statement, Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        statement.execute();
        statement.getMoreResults();
    }
}
