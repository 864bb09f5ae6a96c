package dev.kagari.api.storage;

import java.time.Duration;

/**
 * Decides when to save. Kagari holds the waiting save, shows it to reads and writes it on a flush, so a timing has no
 * state and cannot lose anything.
 */
@FunctionalInterface
public interface Timing {
    /**
     * Says how long from now to wait before writing, unless another commit comes first. It is asked after each commit,
     * on the game's thread. The answer must reach zero as {@code waited} grows, or a busy game would never save.
     *
     * @param latest the save that was just committed
     * @param waited how long ago the oldest commit that is not written yet was made
     */
    Duration delay(Save latest, Duration waited);

    /** If false, commits are dropped here, and not even a flush writes them. */
    default boolean autosaves() {
        return true;
    }
}
