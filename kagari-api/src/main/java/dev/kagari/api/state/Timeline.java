package dev.kagari.api.state;

import dev.kagari.api.Kagari;
import dev.kagari.api.Saveable;
import dev.kagari.api.Slot;
import dev.kagari.api.Thumbnail;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What every state game has: moments to undo and redo, and slots. It starts with no moment, and autosaves each change.
 *
 * <p>A call that fails leaves the game as it was. It throws {@link IllegalStateException} if there is nothing to undo,
 * redo or save, and {@link IllegalArgumentException} for a slot that does not exist.
 */
public interface Timeline extends Saveable, AutoCloseable {
    /** The moment last committed, loaded or returned to. */
    Optional<Moment> moment();

    int undoable();

    int redoable();

    /** With a save whose history was edited so as not to fit, this and {@link #redo} throw and change nothing. */
    Moment undo();

    Moment redo();

    /** Has each save and commit ask for a picture, on its own thread. Commits that a timing holds back as one autosave share the picture of the first. */
    void takeThumbnails(Supplier<Thumbnail> camera);

    /** Replaces this game with a saved one, or changes nothing and says why not. */
    StateLoad load(Slot slot) throws IOException;

    /** Loads the {@linkplain Kagari#newest newest} save. */
    StateLoad loadNewest() throws IOException;

    /** Ends the game. {@link Kagari#flush} waits for its last autosave. Safe to repeat. */
    @Override
    void close();
}
