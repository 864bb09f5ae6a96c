package dev.kagari.api.wiring;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A backend as a wiring names it.
 *
 * @param codecs what all bytes go through on their way to it, in order; null for the wiring's own
 * @param parts the stores that its settings name
 */
public record Store(
        String name, Part<Backend> backend, @Nullable List<Part<Codec>> codecs, List<Store> parts) {
    public static Store of(String name, String type) {
        return new Store(name, Part.of(type), null, List.of());
    }

    /** A store on a backend of the deployer's own, which Kagari does not close. */
    public static Store of(String name, Backend backend) {
        return new Store(name, Part.of("backend", backend), null, List.of());
    }

    /** A store that works on the local one, and keeps the remote one in step in the background. */
    public static Store synced(String name, Store local, Store remote) {
        return new Store(name, Part.of("synced"), null, List.of(local, remote))
                .with("local", local.name())
                .with("remote", remote.name());
    }

    /** The same store with a setting of its backend. */
    public Store with(String setting, Object value) {
        return new Store(name, backend.with(setting, value), codecs, parts);
    }

    public Store through(List<Part<Codec>> ownCodecs) {
        return new Store(name, backend, List.copyOf(ownCodecs), parts);
    }
}
