package dev.kagari.backends.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.postgresql.PGConnection;

/**
 * Runs a statement under the settings that it relies on, whatever the server's are. A session that is Kagari's alone is
 * set up once. In any other they are sent with each statement and end with it, so that they reach nobody else.
 */
final class SessionSettings {
    /** Takes what it needs from a statement or its rows. */
    @FunctionalInterface
    interface Reader<S, T> {
        T read(S source) throws SQLException;
    }

    private static final String SETTINGS = "SELECT"
            // A plan that was cached while the table was small would go on reading all of it.
            + " set_config('enable_seqscan', 'off', %1$s),"
            // In a large table, a listing would be planned afresh each time.
            + " set_config('plan_cache_mode', 'force_generic_plan', %1$s),"
            // Or each call that gave up would leave a session waiting, until the server had none left.
            + " set_config('lock_timeout', '%2$s', %1$s),"
            // Any other value waits for the disk at least, and some for a standby too.
            + " set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), %1$s);";

    private final String forTheSession;
    private final String forOneStatement;
    private volatile boolean sessionsAreShared;

    SessionSettings(Duration timeout) {
        long lockMillis = timeout.toMillis() * 3 / 4;
        forTheSession = SETTINGS.formatted(false, lockMillis);
        forOneStatement = SETTINGS.formatted(true, lockMillis);
    }

    void expectSharedSessions() {
        sessionsAreShared = true;
    }

    /** Sets up a connection that Kagari has made, and says whether its session is Kagari's alone. */
    boolean adopt(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet process = statement.executeQuery("SELECT pg_backend_pid()")) {
            // A pooler such as PgBouncer makes up the ID that it gives the driver.
            boolean isOwn = process.next()
                    && process.getInt(1)
                            == connection.unwrap(PGConnection.class).getBackendPID();
            if (isOwn) {
                statement.execute(forTheSession);
            } else {
                expectSharedSessions();
            }
            return isOwn;
        }
    }

    <T> T query(Connection connection, String sql, Reader<ResultSet, T> reader, Object... parameters)
            throws SQLException {
        return run(connection, sql, parameters, done -> reader.read(done.getResultSet()));
    }

    /** Whether a row changed. */
    boolean change(Connection connection, String sql, Object... parameters) throws SQLException {
        return run(connection, sql, parameters, done -> done.getUpdateCount() > 0);
    }

    private <T> T run(Connection connection, String sql, Object[] parameters, Reader<Statement, T> outcome)
            throws SQLException {
        boolean shared = sessionsAreShared;
        try (PreparedStatement statement = connection.prepareStatement(shared ? forOneStatement + sql : sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            statement.execute();
            if (shared) {
                statement.getMoreResults();
            }
            return outcome.read(statement);
        }
    }
}
