package dev.kagari.core.store;

import java.io.IOException;

/** The remote half of a synced store, as the slots see it. */
public interface Mirror {
    /** Begins the work in the background. */
    void open();

    /** The player is about to be shown what the slots hold. */
    void beforeLook();

    /** Fails if an empty slot may only be one that a new device has not received yet. Says whether to look again. */
    boolean confirmEmpty() throws IOException;

    /** Brings both halves level. */
    void syncNow() throws IOException;

    /** Starts to send what is left, and returns a short wait for it. */
    Runnable leave();
}
