package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;

/** {@code memory}. */
public final class MemoryProvider implements BackendProvider {
    @Override
    public String name() {
        return "memory";
    }

    @Override
    public String description() {
        return "Keeps saves in memory until Kagari is closed.";
    }

    @Override
    public Backend open(Context context) {
        return new MemoryBackend();
    }
}
