package dev.kagari.api.storage;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to store something.
 *
 * @param branch the wiring's name for the backend, followed by {@code #2} and so on for further branches on it
 * @param size the number of bytes after the codecs, or 0 if the attempt failed before they were known
 * @param failure null if it succeeded
 */
public record Write(
        Kind kind,
        String branch,
        int size,
        Duration duration,
        @Nullable IOException failure) {
    /** What was written. */
    public enum Kind {
        AUTOSAVE,
        MANUAL,
        META,
        HISTORY
    }
}
