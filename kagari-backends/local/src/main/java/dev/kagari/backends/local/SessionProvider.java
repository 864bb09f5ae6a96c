package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** {@code session}. */
public final class SessionProvider implements BackendProvider {
    private record Identity(Path dataFolder, String name) {}

    private static final Map<Identity, Backend> STORES = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "session";
    }

    @Override
    public String description() {
        return "Keeps saves in memory until the application exits, even if Kagari is closed and opened again.";
    }

    @Override
    public Backend open(Context context) {
        return STORES.computeIfAbsent(
                new Identity(context.dataFolder().toAbsolutePath().normalize(), context.name()),
                same -> new MemoryBackend());
    }
}
