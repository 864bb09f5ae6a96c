package dev.kagari.backends.postgres;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Limits each wait for the server, even one that the driver or a pool would not. */
final class Timeouts implements AutoCloseable {
    /** The SQLState of a wait that ran out. */
    static final String TIMED_OUT = "HYT00";

    /** A moment to stop at. */
    record Deadline(long nanoTime) {
        long nanosLeft() {
            return nanoTime - System.nanoTime();
        }

        boolean hasPassed() {
            return nanosLeft() <= 0;
        }
    }

    private final Duration timeout;
    private final ExecutorService helpers = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "kagari-postgres");
        thread.setDaemon(true);
        return thread;
    });

    Timeouts(Duration timeout) {
        this.timeout = timeout;
    }

    Duration timeout() {
        return timeout;
    }

    Deadline fromNow() {
        return new Deadline(System.nanoTime() + timeout.toNanos());
    }

    SQLException timedOut() {
        return new SQLTimeoutException("No answer came in " + timeout.toMillis() + " ms", TIMED_OUT);
    }

    /** Starts work that may block for good. Once this is closed, the caller does it. */
    <T> CompletableFuture<T> start(Callable<T> work) {
        var result = new CompletableFuture<T>();
        aside(() -> {
            try {
                result.complete(work.call());
            } catch (Exception | LinkageError e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    void aside(Runnable work) {
        try {
            helpers.execute(work);
        } catch (RejectedExecutionException closed) {
            work.run();
        }
    }

    /** Stops waiting at the deadline. The work goes on. */
    <T> T await(Future<T> result, Deadline deadline) throws SQLException, InterruptedException {
        try {
            return result.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw timedOut();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException known ? known : new SQLException(e.getCause());
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
    }
}
