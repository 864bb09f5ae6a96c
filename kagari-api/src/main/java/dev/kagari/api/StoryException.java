package dev.kagari.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A story could not be read or run. The message is for its author, and names the place where that is known. */
public final class StoryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What went wrong. */
    public enum Kind {
        /** The file is not a valid story. */
        INVALID,
        /** The story has no such entry. */
        MISSING_ENTRY,
        /** The arguments or starting variables do not suit the entry. */
        ARGUMENTS,
        /** The story failed while it ran. */
        RUNTIME
    }

    private final Kind kind;

    public StoryException(Kind kind, String message) {
        this(kind, message, null);
    }

    public StoryException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** What to tell the player, who cannot mend the story. */
    public String forPlayer() {
        return kind == Kind.RUNTIME
                ? "The story has a fault here, and cannot go on. Go back and choose another way, or load a save."
                : "The story has a fault, and cannot begin. Look for an update of the game.";
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
