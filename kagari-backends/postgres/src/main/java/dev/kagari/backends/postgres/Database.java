package dev.kagari.backends.postgres;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Runs work on a connection: within the timeout, again after trouble that may pass, and once the tables are there. */
final class Database implements AutoCloseable {
    /** Statements on a connection that commits each by itself. They may be run more than once. */
    @FunctionalInterface
    interface Work<T> {
        T on(Connection connection) throws SQLException, IOException;
    }

    // More than this may not fit a socket's buffer, and a write to a full one has no timeout.
    private static final int LARGE_BYTES = 32 << 10;
    private static final long SLOWEST_NANOS_A_BYTE = 1000;
    private static final int BRIEF_ATTEMPTS = 3;
    private static final long FIRST_PAUSE_NANOS = 20_000_000;
    private static final int MOST_DOUBLINGS = 4;

    private final Connections connections;
    private final Timeouts patience;
    private volatile boolean hasTables;

    Database(Connections connections, Timeouts patience) {
        this.connections = connections;
        this.patience = patience;
    }

    String describe() {
        return connections.describe();
    }

    <T> T call(Work<T> work) throws IOException {
        return call(0, work);
    }

    <T> T call(int bytesToSend, Work<T> work) throws IOException {
        try {
            return withRetries(bytesToSend, work);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(describe() + " had not answered when the call was interrupted.");
        }
    }

    @Override
    public void close() {
        connections.close();
        patience.close();
    }

    private <T> T withRetries(int bytesToSend, Work<T> work) throws IOException, InterruptedException {
        Timeouts.Deadline deadline = patience.fromNow();
        for (int attempt = 1; ; attempt++) {
            try {
                Connection connection = connections.borrow(deadline);
                return bytesToSend < LARGE_BYTES ? use(connection, work) : useAside(connection, bytesToSend, work);
            } catch (SQLException e) {
                SqlFailure trouble = SqlFailure.of(e);
                if (trouble.breaksTheConnection()) {
                    connections.distrust();
                }
                long longest = FIRST_PAUSE_NANOS << Math.min(attempt - 1, MOST_DOUBLINGS);
                long pause = ThreadLocalRandom.current().nextLong(longest / 2, longest);
                boolean mayPass = switch (trouble.retry()) {
                    case NEVER -> false;
                    case BRIEFLY -> attempt < BRIEF_ATTEMPTS;
                    case UNTIL_THE_DEADLINE -> true;
                };
                // An attempt with no time left would only hide this cause behind a timeout.
                if (!mayPass || deadline.nanosLeft() < 2 * longest) {
                    throw trouble.report(describe(), e);
                }
                TimeUnit.NANOSECONDS.sleep(pause);
            }
        }
    }

    private <T> T use(Connection connection, Work<T> work) throws SQLException, IOException {
        try (var loan = new BorrowedConnection(connection)) {
            loan.adjust(patience.timeout());
            if (!hasTables) {
                Tables.prepare(connection, describe());
                hasTables = true;
            }
            return work.on(connection);
        }
    }

    private <T> T useAside(Connection connection, int bytesToSend, Work<T> work)
            throws SQLException, IOException, InterruptedException {
        var deadline = new Timeouts.Deadline(patience.fromNow().nanoTime() + bytesToSend * SLOWEST_NANOS_A_BYTE);
        Future<T> result = patience.start(() -> use(connection, work));
        try {
            return patience.await(result, deadline);
        } catch (SQLException e) {
            if (e.getSQLState() == null && e.getCause() instanceof IOException refusal) {
                throw refusal;
            }
            throw e;
        } finally {
            if (!result.isDone()) {
                // Aside too: with TLS, closing waits for the write.
                var unused = patience.start(() -> {
                    connection.abort(Runnable::run);
                    return connection;
                });
            }
        }
    }
}
