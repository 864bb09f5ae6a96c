package dev.kagari.core.player;

import dev.kagari.api.Slot;
import java.io.Closeable;
import java.io.IOException;

/** What keeps a synced store's remote in step, as the slots see it. */
public interface RemoteSync {
    /** Begins the work in the background. */
    void open();

    /** Whether no round has succeeded since the launch, although the remote may hold saves. */
    boolean isUnheard();

    /** Gives the launch's first round a moment to bring newer saves. */
    void beforeReading();

    void noteLoad(Slot slot);

    /** Fails if an empty slot may only be one that a new device has not received yet. Says whether to read again. */
    boolean confirmEmpty() throws IOException;

    /** Waits until both stores hold the same. */
    void syncNow() throws IOException;

    /** Starts to send what is left. Closing the result waits a short time, and fails only if saves would be lost. */
    Closeable startLastRound();
}
