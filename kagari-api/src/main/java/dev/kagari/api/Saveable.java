package dev.kagari.api;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What every game can do with its saves, whether it is a story or commits its state. */
public interface Saveable {
    /**
     * Saves to a manual, quick or named slot, and returns once the save would survive a power cut.
     *
     * @throws IOException if it could not be stored; the slot then holds a whole save, as it did before
     */
    default void save(Slot slot) throws IOException {
        save(slot, "");
    }

    /** The same, under a name that the slot's information shows. */
    void save(Slot slot, String name) throws IOException;

    /**
     * Takes the game as it is now, and stores it on another thread. Saves are stored in the order in which they were
     * made, and {@link Kagari#flush} and closing wait for them. A failure also comes as a warning.
     */
    CompletableFuture<Void> saveInBackground(Slot slot, String name);

    /**
     * Sets the game's own {@linkplain SlotInfo#fields fields} for all later saves, in place of any before. Until it is
     * called, a game keeps those of the save that it loaded.
     *
     * @throws IllegalArgumentException if they take more than 64 KiB
     */
    void describe(Map<String, Value> fields);
}
