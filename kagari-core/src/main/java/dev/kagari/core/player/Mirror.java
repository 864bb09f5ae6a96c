package dev.kagari.core.player;

import dev.kagari.api.Slot;
import java.io.Closeable;
import java.io.IOException;

/** The remote half of a synced store, as the slots see it. */
public interface Mirror {
    /** Begins the work in the background. */
    void open();

    /** Gives a device that has no saves a moment to receive some. */
    void beforeLook();

    /** The player is about to be shown the autosaves, so that one which follows is no fork from them. */
    void noteAutosavesSeen();

    void noteLoad(Slot slot);

    /** Fails if an empty slot may only be one that a new device has not received yet. Says whether to look again. */
    boolean confirmEmpty() throws IOException;

    /** Brings both halves level. */
    void syncNow() throws IOException;

    /** Starts to send what is left. Closing the result waits a short time, and fails only if saves would be lost. */
    Closeable leave();
}
