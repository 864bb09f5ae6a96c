package dev.kagari.backends.remote;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The time that timeouts and retries go by. A test supplies its own as a host object. Thread-safe. */
public interface RetryClock {
    RetryClock REAL = new RetryClock() {
        @Override
        public Duration elapsed() {
            return Duration.ofNanos(System.nanoTime());
        }

        @Override
        public void sleep(Duration time) throws InterruptedException {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        }
    };

    /** The time since any fixed moment. It never goes back. */
    Duration elapsed();

    void sleep(Duration time) throws InterruptedException;
}
