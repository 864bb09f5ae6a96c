package dev.kagari.api.storage;

import java.time.Duration;

/** The time that timings, retries and timeouts go by. Thread-safe. */
public interface Scheduler {
    /** Nanoseconds since any fixed moment. It never goes back. */
    long nanoTime();

    /** Runs a short task, which does not block, once the delay has passed. */
    void schedule(Duration delay, Runnable task);
}
