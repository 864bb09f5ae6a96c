package dev.kagari.core.storage;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import java.io.IOException;

/** How long a conditional write goes on losing to other writers before it is reported as failed. */
public final class Contention {
    public static final int ATTEMPTS = 100;

    private Contention() {}

    public static IOException at(Key key) {
        return new StorageException(
                StorageException.Kind.CONFLICT,
                "Other copies of the game keep writing " + key + ". Close them and try again.");
    }
}
