package dev.kagari.backends.local;

import java.io.InterruptedIOException;

/** Waits for another program to get out of the way: briefly at first, and about ten seconds in all. */
@FunctionalInterface
interface Backoff {
    int ATTEMPTS = 500;

    Backoff REAL = Thread::sleep;

    void sleep(long millis) throws InterruptedException;

    /** Pauses after a failed attempt, counting from 0, or returns false if it is time to give up. */
    default boolean waitAfter(int attempt) throws InterruptedIOException {
        if (attempt >= ATTEMPTS) {
            return false;
        }
        try {
            sleep(Math.min(attempt + 1, 20));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the wait for another program was interrupted");
        }
    }
}
