package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;

/** Keeps values until Kagari is closed. */
public final class MemoryProvider implements BackendProvider {
    @Override
    public String name() {
        return "memory";
    }

    @Override
    public Backend open(Context context) {
        return new MemoryBackend();
    }
}
