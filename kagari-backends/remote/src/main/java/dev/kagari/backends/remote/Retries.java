package dev.kagari.backends.remote;

import dev.kagari.api.storage.StorageException.Kind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Repeats attempts that meet a {@link RetryableException}, and ends well before core takes a store for stalled. A wait that the
 * service asks for binds every call, since requests made during it count against the account. Thread-safe.
 */
public final class Retries {
    private static final int ATTEMPTS = 5;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    /** R2 takes one write a second for each key. */
    private static final Duration FIRST_PAUSE_WHEN_THROTTLED = Duration.ofSeconds(1);

    private static final Duration PATIENCE_WHEN_AWAY = Duration.ofSeconds(4);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ServiceErrors failures;
    private final RetryClock retryClock;
    private Duration quietUntil;

    /** One try at something. */
    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws IOException;
    }

    public Retries(ServiceErrors failures, RetryClock retryClock) {
        this.failures = failures;
        this.retryClock = retryClock;
        quietUntil = retryClock.elapsed();
    }

    /** Begins a call, whose steps share one allowance of lost time. */
    public Call call() {
        return new Call();
    }

    private synchronized Duration quietLeft() {
        return longer(quietUntil.minus(retryClock.elapsed()), Duration.ZERO);
    }

    private synchronized void keepQuietFor(Duration time) {
        quietUntil = longer(quietUntil, retryClock.elapsed().plus(time));
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    /** The retries of one call. For one thread. */
    public final class Call {
        private Duration lost = Duration.ZERO;

        private Call() {}

        public <T> T run(Attempt<T> attempt) throws IOException {
            for (int made = 1; ; made++) {
                awaitTheService();
                Duration start = retryClock.elapsed();
                try {
                    return attempt.run();
                } catch (RetryableException retryable) {
                    // One timeout always earns another attempt: the pooled connection may simply have died.
                    boolean first = lost.isZero() && retryable.kind() != Kind.THROTTLED;
                    lost = lost.plus(retryClock.elapsed().minus(start));
                    retryable.retryAfter().ifPresent(Retries.this::keepQuietFor);
                    Duration pause = pauseAfter(retryable, made);
                    Duration patience = retryable.kind() == Kind.UNREACHABLE ? PATIENCE_WHEN_AWAY : PATIENCE;
                    if (made == ATTEMPTS || (!first && lost.plus(pause).compareTo(patience) > 0)) {
                        throw failures.gaveUp(retryable, pause);
                    }
                    sleep(pause);
                }
            }
        }

        private void awaitTheService() throws IOException {
            for (Duration left = quietLeft(); !left.isZero(); left = quietLeft()) {
                if (lost.plus(left).compareTo(PATIENCE) > 0) {
                    throw failures.throttled(left);
                }
                sleep(left);
            }
        }

        private Duration pauseAfter(RetryableException retryable, int made) {
            boolean guessing =
                    retryable.kind() == Kind.THROTTLED && retryable.retryAfter().isEmpty();
            long millis = (guessing ? FIRST_PAUSE_WHEN_THROTTLED : FIRST_PAUSE).toMillis() << (made - 1);
            // Spread out, so that calls which failed together do not return together.
            Duration backoff =
                    Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 4));
            return longer(backoff, retryable.retryAfter().orElse(Duration.ZERO));
        }

        private void sleep(Duration time) throws InterruptedIOException {
            try {
                retryClock.sleep(time);
                lost = lost.plus(time);
            } catch (InterruptedException e) {
                throw Network.interrupted();
            }
        }
    }
}
