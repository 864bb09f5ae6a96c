package dev.kagari.cli.play;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.sync.Fork;
import java.io.IOException;
import java.util.List;

/** A pick that names only a slot, as a command line does. */
public final class ForkChoice {
    private ForkChoice() {}

    /** The save that holds a slot wins all its forks, and one that was set aside wins its own. */
    public static void pick(Kagari kagari, Slot slot) throws IOException {
        List<Fork> forks = kagari.forks().stream()
                .filter(fork -> fork.inSlot().slot().equals(slot)
                        || fork.setAside().slot().equals(slot))
                .toList();
        if (forks.isEmpty()) {
            throw new IllegalArgumentException(
                    "Slot " + slot + " is no side of a fork. List the forks, and name one of their slots.");
        }
        for (Fork fork : forks) {
            if (!kagari.pick(fork, fork.inSlot().slot().equals(slot) ? fork.inSlot() : fork.setAside())) {
                throw new StorageException(
                        StorageException.Kind.CONFLICT, "The fork has just changed. List the forks again.");
            }
        }
    }
}
