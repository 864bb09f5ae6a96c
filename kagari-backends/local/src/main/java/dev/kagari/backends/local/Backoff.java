package dev.kagari.backends.local;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Waits for another program to get out of the way: briefly at first, and about ten seconds at the most. */
@FunctionalInterface
interface Backoff {
    int ATTEMPTS = 500;
    /** A twentieth of a second, where a refusal is much more likely to last than to pass. */
    int FEW_ATTEMPTS = 10;

    Backoff REAL = Thread::sleep;

    /** A call on a file. */
    @FunctionalInterface
    interface Call<T> {
        T run() throws IOException;
    }

    void sleep(long millis) throws InterruptedException;

    /** Pauses after a failed attempt, counting from 0, or returns false if it is time to give up. */
    default boolean waitAfter(int attempt, int attempts) throws InterruptedIOException {
        if (attempt >= attempts) {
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

    /** Virus scanners, indexers and sync clients hold a file open for a moment, which on Windows fails any call on it. */
    default <T> T whileBusy(Path file, int attempts, Call<T> call) throws IOException {
        for (int attempt = 0; ; attempt++) {
            try {
                return call.run();
            } catch (FileSystemException e) {
                // Java gives a sharing violation no class of its own, and its reason in the user's language.
                boolean mayPass = (e instanceof AccessDeniedException || e.getClass() == FileSystemException.class)
                        && !Files.isDirectory(file);
                if (!mayPass || !waitAfter(attempt, attempts)) {
                    throw e;
                }
            }
        }
    }

    default <T> T whileBusy(Path file, Call<T> call) throws IOException {
        return whileBusy(file, WindowsNames.applyTo(file) ? ATTEMPTS : FEW_ATTEMPTS, call);
    }
}
