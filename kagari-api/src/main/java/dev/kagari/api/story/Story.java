package dev.kagari.api.story;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.backport.Hex;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/**
 * A story that is ready to run. Thread-safe. Three methods are required; the package says what else a story can offer.
 *
 * <p>A story must be deterministic: the same opening, inputs and host results give the same steps in any process.
 * Traces, replay, rewind and read flags are built on that, and are no concern of the engine.
 */
public interface Story {
    /** The name of the engine. */
    String engine();

    /** A SHA-256 of the story, as {@link #hashOf} gives one. Two stories with one hash must play alike. */
    String hash();

    /**
     * Makes a run that stands before its first step.
     *
     * @throws StoryException of the kind {@code MISSING_ENTRY} or {@code ARGUMENTS} if the opening does not fit
     */
    Run start(Opening opening, Host host);

    /** What a save page calls the story, such as its file's name without the ending. */
    default String name() {
        return "";
    }

    /** Whether a step could name this place. If not, a load takes the place to have been renamed. */
    default boolean hasPlace(String place) {
        return true;
    }

    /** Turns an argument as typed on a command line into a value. An engine with typed entries can leave it as text. */
    default Value parseArgument(String text) {
        return Value.of(text);
    }

    /**
     * Spells out what the host left implicit in a new game's opening, such as the only entry. The trace records the
     * result, so that a patch cannot change its meaning.
     *
     * @throws StoryException as {@link #start} does
     */
    default Opening resolve(Opening opening) {
        return opening;
    }

    /** The SHA-256 of some bytes, in hexadecimal. */
    static String hashOf(byte[] source) {
        try {
            return Hex.of(MessageDigest.getInstance("SHA-256").digest(source));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256.", e);
        }
    }
}
