package dev.kagari.api.tooling;

import dev.kagari.api.Kagari;
import dev.kagari.api.WiringException;
import dev.kagari.api.storage.Backend;
import java.io.IOException;
import java.util.List;

/** What the {@code kagari} command asks of a builder, beyond what a game does. */
public interface Tooling {
    static Tooling of(Kagari.Builder builder) {
        return (Tooling) builder;
    }

    /** Lists the providers that can be found, by kind and name. */
    List<ProviderInfo> providers();

    /** Checks the wiring without opening any storage, and throws {@link WiringException} as opening would. */
    WiringReport check();

    /** Opens one of the wiring's backends, without its codecs, for the caller to close. */
    Backend openBackend(String store) throws IOException;
}
