package dev.kagari.api.storage;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure of storage of a kind that a game can act on. Its message is fit for a player. */
public final class StorageException extends IOException {
    private static final long serialVersionUID = 1;

    /** What went wrong. */
    public enum Kind {
        /** The store did not answer, or failed in a way that may pass. A write may still have landed. */
        UNREACHABLE,
        /** The store asks for fewer calls. */
        THROTTLED,
        /** There is no room left. */
        FULL,
        /** The player has not signed in, or the store no longer takes the credentials. */
        SIGN_IN_NEEDED,
        /** The store knows who calls, and does not allow this. */
        DENIED,
        /** Other writers kept changing the same save. */
        CONFLICT
    }

    private final Kind kind;

    public StorageException(Kind kind, String message) {
        this(kind, message, null);
    }

    public StorageException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** The kind of a failure or of the first of its causes that has one. */
    public static Optional<Kind> kindOf(@Nullable Throwable failure) {
        if (failure instanceof StorageException known) {
            return Optional.of(known.kind);
        }
        return failure == null ? Optional.empty() : kindOf(failure.getCause());
    }
}
